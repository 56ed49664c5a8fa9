// Output and the end of a run, on the host, on simavr and on QEMU; and input on the first two.

#if defined(__AVR__)

#include <avr/io.h>

static void put(const char *text) {
    UCSR0A = 1 << U2X0;
    UCSR0B = 1 << TXEN0 | 1 << RXEN0;
    for (; *text; text++) {
        while (!(UCSR0A & 1 << UDRE0)) {}
        UDR0 = *text;
    }
}

static inline int get(void) {
    while (!(UCSR0A & 1 << RXC0)) {}
    return UDR0;
}

// simavr stops at a sleep that no interrupt can end.
static void stop(void) { __asm__ volatile("cli\n sleep"); }

#elif defined(__ARM_ARCH_6M__)

// Arm's semihosting: 0x04 writes a string, and 0x18 with 0x20026 is a clean exit.
static void ask_host(int operation, const void *argument) {
    register int r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

static void put(const char *text) { ask_host(0x04, text); }
static void stop(void) { ask_host(0x18, (const void *)0x20026); }

#else

#include <stdio.h>

static void put(const char *text) { fputs(text, stdout); }
static inline int get(void) { return getchar(); }
static void stop(void) {}

#endif
