// An Arduino Uno or Mega on simavr's library: uno FIRMWARE.elf SECONDS CHIP
// Standard input and output are its serial line. Each line is typed once the firmware has asked for
// it with a question mark. It runs until the firmware stops, or for that many simulated seconds, or
// until the firmware asks for a line and there is none.

#include <simavr/avr_uart.h>
#include <simavr/sim_elf.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define HERTZ 16000000
#define CYCLES_PER_KEY (HERTZ / 800)

static int lines_asked;

static void on_output(avr_irq_t *irq, uint32_t byte, void *unused) {
    static bool is_asking;
    putchar(byte);
    if (byte == '\n' && is_asking) lines_asked++;
    if (byte != '\r') is_asking = byte == '?';
}

static void be_quiet(avr_t *avr, const int level, const char *format, va_list values) {}

int main(int count, char **arguments) {
    static elf_firmware_t firmware;
    avr_global_logger_set(be_quiet);
    if (count != 4 || elf_read_firmware(arguments[1], &firmware)) return 2;
    avr_t *avr = avr_make_mcu_by_name(arguments[3]);
    avr_init(avr);
    firmware.frequency = HERTZ;
    avr_load_firmware(avr, &firmware);

    uint32_t no_echo_or_sleep = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_echo_or_sleep);
    avr_irq_t *serial = avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), 0);
    avr_irq_register_notify(serial + UART_IRQ_OUTPUT, on_output, NULL);

    avr_cycle_count_t end = atof(arguments[2]) * HERTZ, next_key = CYCLES_PER_KEY;
    while (avr->cycle < end) {
        int state = avr_run(avr), key;
        if (state == cpu_Done || state == cpu_Crashed) return state == cpu_Crashed;
        if (lines_asked == 0 || avr->cycle < next_key) continue;
        if ((key = getchar()) == EOF) return 0;
        avr_raise_irq(serial + UART_IRQ_INPUT, key);
        next_key = avr->cycle + CYCLES_PER_KEY;
        if (key == '\n') lines_asked--;
    }
    return 0;
}
