// Plays Wordle with three buttons and a 16x2 character display. The strategy is in wordle.h, and
// the wiring is in README.md. Tap a button for each tile's colour. Hold any button to undo.

#include <LiquidCrystal.h>

#include "wordle.h"

LiquidCrystal lcd(12, 11, 5, 4, 3, 2);     // RS, E, and D4 to D7
const uint8_t BUTTON_PINS[] = {8, 9, 10};  // grey, yellow and green, each to ground

const uint8_t COLUMNS = 16;
const uint8_t TICK_MS = 20;  // longer than a button bounces
const uint8_t HOLD_TICKS = 30;

// Every row of the game is kept, for undo. A row stays full only when it has won.
wordle_node nodes[WORDLE_MOST_GUESSES];
char colours[WORDLE_MOST_GUESSES][WORDLE_LENGTH + 1];
uint8_t row = 0, tiles = 0;

// The usual display has ASCII and a few more letters. Any other is shown as a question mark.
uint8_t display(const char *word) {
    uint8_t width = 0;
    for (const uint8_t *at = (const uint8_t *)word; *at != 0; at++) {
        if ((*at & 0xC0) == 0x80) continue;  // the rest of a letter in UTF-8
        uint8_t shown = *at < 0x80 ? *at : '?';
        switch (*at == 0xC3 ? at[1] : 0) {
        case 0xA4: shown = 0xE1; break;  // ä
        case 0x9F: shown = 0xE2; break;  // ß
        case 0xB1: shown = 0xEE; break;  // ñ
        case 0xB6: shown = 0xEF; break;  // ö
        case 0xBC: shown = 0xF5; break;  // ü
        }
        width += lcd.write(shown);
    }
    return width;
}

// Writing over the old text flickers less than clearing the display.
void end_line(uint8_t width) {
    for (; width < COLUMNS; width++) lcd.write(' ');
}

void show_word() {
    char word[WORDLE_WORD_BYTES];
    wordle_word(nodes[row], word);
    wordle_node left = wordle_left_count(nodes[row]);
    uint8_t digits = 0;
    for (wordle_node rest = left; rest > 0; rest /= 10) digits++;

    lcd.setCursor(0, 0);
    uint8_t width = display(word);
    if (tiles < WORDLE_LENGTH && width + 1 + digits <= COLUMNS) {
        width += lcd.write(' ');
        width += lcd.print(left);
        if (width + 5 <= COLUMNS) width += lcd.print(F(" left"));
    }
    end_line(width);
}

void show_tiles() {
    lcd.setCursor(0, 1);
    uint8_t width = 0;
    if (tiles == WORDLE_LENGTH) {
        width += lcd.print(F("Won in "));
        width += lcd.print(row + 1);
        width += lcd.write('!');
    } else {
        for (; width < WORDLE_LENGTH; width++) lcd.write(width < tiles ? colours[row][width] : '_');
        if (width + 10 <= COLUMNS && row + tiles > 0) width += lcd.print(F(" hold:undo"));
    }
    end_line(width);
}

void show() {
    show_word();
    show_tiles();
}

void new_game() {
    row = tiles = 0;
    nodes[0] = wordle_start();
    show();
}

void tap(char colour) {
    if (tiles == WORDLE_LENGTH) return new_game();
    colours[row][tiles++] = colour;
    wordle_pattern pattern = wordle_read_pattern(colours[row]);
    if (tiles < WORDLE_LENGTH || pattern == WORDLE_ALL_GREEN) return show();

    wordle_node next = wordle_follow(nodes[row], pattern);
    tiles = 0;
    if (next == WORDLE_NONE) {
        lcd.setCursor(0, 1);
        end_line(lcd.print(F("No word fits.")));
    } else {
        nodes[++row] = next;
        show();
    }
}

// Takes back one tile. At the start of a row, that is the last tile of the row before.
void undo() {
    if (tiles == 0 && row > 0) row--, tiles = WORDLE_LENGTH;
    if (tiles > 0) tiles--;
    show();
}

void setup() {
    for (uint8_t pin : BUTTON_PINS) pinMode(pin, INPUT_PULLUP);
    lcd.begin(COLUMNS, 2);
    new_game();
}

void loop() {
    static char tapped = 0;  // the colour to enter when the button is let go
    static uint8_t ticks = 0;
    static bool was_down = false;

    delay(TICK_MS);
    char down = 0;
    for (uint8_t button = 0; button < 3; button++) {
        if (digitalRead(BUTTON_PINS[button]) == LOW) down = "byg"[button];
    }
    if (down && !was_down) tapped = down, ticks = 0;
    if (down && ++ticks == HOLD_TICKS) {
        tapped = ticks = 0;
        undo();
    }
    if (!down && was_down && tapped) tap(tapped);
    was_down = down;
}
