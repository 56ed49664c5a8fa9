/* The BBC micro:bit's nRF51822, a Cortex-M0. There is no start-up code, but QEMU's RAM starts as zeros. */
MEMORY {
    flash (rx) : ORIGIN = 0, LENGTH = 256K
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}
ENTRY(main)
SECTIONS {
    .text : {
        LONG(ORIGIN(ram) + LENGTH(ram))
        LONG(main | 1)
        *(.text* .rodata*)
    } > flash
    .data : { *(.data*) } > ram
    .bss : { *(.bss*) } > ram
    ASSERT(SIZEOF(.data) == 0, "The walker must keep no constants in RAM.")
}
