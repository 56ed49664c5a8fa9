// An Uno with simavr's HD44780 and three buttons, wired as lcd-readme.md says: gadget FIRMWARE.elf
// Each letter of standard input is a press: b, y or g taps that button, and B, Y or G holds it.
// It prints the display's lines at the start and after each press, with \xNN for what is not ASCII.

#include <avr_ioport.h>
#include <ctype.h>
#include <parts/hd44780.h>
#include <sim_elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HERTZ 16000000

static avr_t *avr;
static hd44780_t lcd;

static void be_quiet(avr_t *avr, const int level, const char *format, va_list values) {}

static avr_irq_t *pin(int number) {
    return avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(number < 8 ? 'D' : 'B'), number % 8);
}

static void run(double milliseconds) {
    for (avr_cycle_count_t end = avr->cycle + milliseconds * HERTZ / 1000; avr->cycle < end;) {
        if (avr_run(avr) == cpu_Crashed) exit(1);
    }
}

static avr_cycle_count_t last_written;

static void on_write(avr_irq_t *irq, uint32_t level, void *unused) { last_written = avr->cycle; }

// Runs until the display has been written to and is still again, or for that long at most.
static void await_display(int milliseconds) {
    while (milliseconds-- > 0 && (!last_written || avr->cycle - last_written < HERTZ / 200)) run(1);
}

// A pin is high only through the chip's own pull-up, and the contacts bounce as they move.
static void move_button(int number, int is_down) {
    const int portb = 0x25;
    for (int bounce = 6; bounce >= 0; bounce--) {
        int is_closed = is_down ^ bounce % 2, is_pulled_up = avr->data[portb] >> number % 8 & 1;
        avr_ioport_external_t ground = {.name = 'B', .mask = is_closed << number % 8};
        avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('B'), &ground);
        avr_raise_irq(pin(number), is_pulled_up && !is_closed);
        run(0.7);
    }
}

static void print_display(void) {
    for (int row = 0; row < 2; row++) {
        putchar('|');
        for (int column = 0; column < 16; column++) {
            uint8_t letter = lcd.vram[0x40 * row + column];
            printf(isprint(letter) ? "%c" : "\\x%02x", letter);
        }
        putchar('\n');
    }
}

int main(int count, char **arguments) {
    static elf_firmware_t firmware;
    avr_global_logger_set(be_quiet);
    if (count != 2 || elf_read_firmware(arguments[1], &firmware)) return 2;
    avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    firmware.frequency = HERTZ;
    avr_load_firmware(avr, &firmware);

    hd44780_init(avr, &lcd, 16, 2);
    avr_connect_irq(pin(12), lcd.irq + IRQ_HD44780_RS);
    avr_connect_irq(pin(11), lcd.irq + IRQ_HD44780_E);
    for (int line = 0; line < 4; line++) {
        avr_connect_irq(pin(5 - line), lcd.irq + IRQ_HD44780_D4 + line);
    }
    avr_irq_register_notify(pin(11), on_write, NULL);

    run(200);
    print_display();
    for (int key; (key = getchar()) != EOF;) {
        const char *colours = "byg";
        int number = 8 + (strchr(colours, tolower(key)) - colours);
        last_written = 0;
        move_button(number, 1);
        await_display(isupper(key) ? 1200 : 22);
        move_button(number, 0);
        run(22);
        await_display(400);
        print_display();
    }
    return 0;
}
