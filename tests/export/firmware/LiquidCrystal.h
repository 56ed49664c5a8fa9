// The calls of Arduino's LiquidCrystal library that lcd.ino makes, from the HD44780's data sheet.

#include <Arduino.h>

class LiquidCrystal : public Print {
public:
    LiquidCrystal(uint8_t rs, uint8_t enable, uint8_t d4, uint8_t d5, uint8_t d6, uint8_t d7)
        : pins{d4, d5, d6, d7, rs, enable} {}

    void begin(uint8_t, uint8_t) {
        for (uint8_t pin : pins) pinMode(pin, OUTPUT);
        delay(50);
        // Four data lines and two rows; the display on; the cursor moves right.
        for (uint8_t nibble : "\3\3\3\2") {
            if (nibble) pulse(nibble), delay(5);
        }
        send(0x28), send(0x0C), send(0x06);
    }
    void setCursor(uint8_t column, uint8_t row) { send(0x80 + 0x40 * row + column); }
    size_t write(uint8_t letter) override { return send(letter, TEXT), 1; }

private:
    static const uint8_t TEXT = 16;
    uint8_t pins[6];

    void send(uint8_t byte, uint8_t kind = 0) { pulse(byte >> 4 | kind), pulse((byte & 15) | kind); }
    void pulse(uint8_t bits) {
        for (uint8_t line = 0; line < 5; line++) digitalWrite(pins[line], bits >> line & 1);
        digitalWrite(pins[5], HIGH), digitalWrite(pins[5], LOW);
        delayMicroseconds(100);
    }
};
