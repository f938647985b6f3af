/* An Arduino Uno in simavr, running in real time with its serial port on a pty. simulator.py drives it.
 *
 *   harness PTY_MASTER_FD PTY_SLAVE_PATH START_ADDRESS HEX...
 *
 * Opening the pty resets the board, as opening a real Uno's port does, and bytes pass only while both
 * ends agree on the baud rate. Times are seconds on the system's monotonic clock. The board's own
 * clock never runs ahead of it, and catches up after a delay, so a busy machine changes no pin's timing.
 *
 * Standard input:   edges DELAY_US PIN LEVEL ...   drive inputs, each DELAY_US from now, in order of time
 *                   poke ADDRESS VALUE             write four bytes of RAM
 *                   reset                          press the reset button
 * Standard output:  pins TIME D9 D10 D11           outputs, as 0, 1 or z, whenever they change
 *                   edge TIME PIN LEVEL            an input was driven
 *                   heard TIME                     bytes from the host were put on the wire
 *                   now TIME                       everything up to TIME has been reported
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include <avr_extint.h>
#include <avr_ioport.h>
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_hex.h>

enum { CPU_HZ = 16000000, MAX_EDGES = 4096 };
enum { FIRST_INPUT = 2, LAST_INPUT = 8, FIRST_OUTPUT = 9, LAST_OUTPUT = 11 };
/* The ATmega328P's registers, as addresses in data space. */
enum { DDRB = 0x24, PORTB = 0x25, MCUSR = 0x54, TCCR1A = 0x80, TCCR2A = 0xB0, UCSR0A = 0xC0, UBRR0L = 0xC4 };
enum { EXTERNAL_RESET = 1 << 1, DOUBLE_SPEED = 1 << 1, PHASE_CORRECT_PWM = 1 };

/* Naps are short only while something is going on: waking costs more than simulating an idle board. */
static const long BUSY_NAP_NS = 250000, IDLE_NAP_NS = 10000000;
static const double BUSY_FOR_S = 0.005, REPORT_EVERY_S = 0.02;

static avr_t *avr;
static int pty;
static double epoch_s; /* When cycle 0 was. */
static double uart_used_s;
static bool was_reset, uart_full;
static unsigned input_levels = ~0u; /* One bit an Arduino pin; an open switch reads high. */

static struct edge {
    avr_cycle_count_t cycle;
    int pin, level;
} edges[MAX_EDGES];
static unsigned edges_done, edges_added;

static double wall_s(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

static double board_s(void) { return epoch_s + (double)avr->cycle / CPU_HZ; }

/* ---- Pins ---- */

static avr_irq_t *pin_irq(int pin) {
    return avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(pin < 8 ? 'D' : 'B'), pin % 8);
}

static void drive_inputs(void) {
    /* Without these, simavr lets the pull-ups win whenever the port is written. */
    avr_ioport_external_t d = {.name = 'D', .mask = 0xFC, .value = input_levels & 0xFC};
    avr_ioport_external_t b = {.name = 'B', .mask = 0x01, .value = input_levels >> 8 & 0x01};
    avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &d);
    avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('B'), &b);
    for (int pin = FIRST_INPUT; pin <= LAST_INPUT; pin++) avr_raise_irq(pin_irq(pin), input_levels >> pin & 1);
}

static void apply_edge(const struct edge *edge) {
    input_levels = (input_levels & ~(1u << edge->pin)) | (unsigned)edge->level << edge->pin;
    drive_inputs();
    printf("edge %.6f %d %d\n", board_s(), edge->pin, edge->level);
}

static void report_outputs(void) {
    static int reported = -1;
    const int driven = avr->data[DDRB] & 0x0E, high = avr->data[PORTB] & driven;
    if ((driven << 8 | high) == reported) return;
    reported = driven << 8 | high;
    printf("pins %.6f", board_s());
    for (int pin = FIRST_OUTPUT; pin <= LAST_OUTPUT; pin++) {
        printf(" %c", !(driven >> pin % 8 & 1) ? 'z' : high >> pin % 8 & 1 ? '1' : '0');
    }
    putchar('\n');
}

/* ---- The serial port ---- */

static avr_irq_t *uart_irq(int which) { return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), which); }

static bool baud_rates_agree(void) {
    struct termios host;
    tcgetattr(pty, &host);
    const speed_t speed = cfgetospeed(&host);
    const double host_baud = speed == B115200 ? 115200 : speed == B57600 ? 57600 : 0;
    const double baud = CPU_HZ / (avr->data[UCSR0A] & DOUBLE_SPEED ? 8.0 : 16.0) / (avr->data[UBRR0L] + 1);
    return host_baud > baud * 0.95 && host_baud < baud * 1.05;
}

static void on_uart_output(avr_irq_t *irq, uint32_t value, void *unused) {
    const uint8_t byte = value;
    uart_used_s = board_s();
    if (baud_rates_agree() && write(pty, &byte, 1) < 0) return; /* Nobody is reading: the byte is lost. */
}

static void on_uart_flow(avr_irq_t *irq, uint32_t value, void *is_xoff) { uart_full = is_xoff && value; }

static void feed_uart(void) {
    uint8_t byte;
    printf("heard %.6f\n", board_s());
    while (!uart_full && read(pty, &byte, 1) == 1) {
        uart_used_s = board_s();
        if (baud_rates_agree()) avr_raise_irq(uart_irq(UART_IRQ_INPUT), byte);
    }
}

/* ---- Resets ---- */

static void on_reset(avr_io_t *io) { was_reset = true; }

/* Puts back what a reset makes simavr forget. The bootloader's watchdog causes resets too. */
static void rewire(void) {
    uint32_t no_console_no_naps = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_console_no_naps);
    /* Or simavr polls D2 and D3 on every cycle while they are low, and falls behind. */
    for (int interrupt = 0; interrupt < 2; interrupt++) avr_extint_set_strict_lvl_trig(avr, interrupt, 0);
    for (int pin = FIRST_INPUT; pin <= LAST_INPUT; pin++) pin_irq(pin)->flags |= IRQ_FLAG_INIT;
    drive_inputs();
    was_reset = uart_full = false;
}

static void press_reset(void) {
    avr_reset(avr);
    avr->data[MCUSR] = EXTERNAL_RESET; /* Optiboot listens only after this kind. */
    rewire();
}

/* ---- Running ---- */

static avr_cycle_count_t wake(avr_t *core, avr_cycle_count_t when, void *unused) { return 0; }

static void skip_sleep(avr_t *core, avr_cycle_count_t cycles) {}

/* The Arduino core leaves timers 1 and 2 ready for analogWrite, in a mode that simavr lacks: it would
 * overflow them every 64 cycles, which is most of the cost of an idle board. They drive no pin, so stop them. */
static void stop_unused_timer(avr_io_addr_t control_a) {
    const avr_io_addr_t control_b = control_a + 1, io = AVR_DATA_TO_IO(control_b);
    if (avr->data[control_a] == PHASE_CORRECT_PWM && avr->data[control_b]) {
        avr->io[io].w.c(avr, control_b, 0, avr->io[io].w.param);
    }
}

static void run_to(avr_cycle_count_t cycle) {
    if (cycle <= avr->cycle) return;
    avr_cycle_timer_register(avr, cycle - avr->cycle, wake, NULL); /* Or a sleeping CPU would overshoot. */
    while (avr->cycle < cycle) {
        const int state = avr_run(avr);
        if (state == cpu_Done || state == cpu_Crashed) exit(EXIT_FAILURE);
        if (was_reset) rewire();
        report_outputs();
    }
}

static bool in_bootloader(void) { return avr->reset_pc && avr->pc >= avr->reset_pc; }

static void catch_up(void) {
    /* A bootloader never sleeps, so a busy machine cannot keep up with it: there, lost time is let go. */
    const double behind_s = wall_s() - board_s();
    if (in_bootloader() && behind_s > 0.005) epoch_s += behind_s - 0.005;

    stop_unused_timer(TCCR1A);
    stop_unused_timer(TCCR2A);
    const avr_cycle_count_t now = (wall_s() - epoch_s) * CPU_HZ;
    for (; edges_done < edges_added && edges[edges_done % MAX_EDGES].cycle <= now; edges_done++) {
        run_to(edges[edges_done % MAX_EDGES].cycle);
        apply_edge(&edges[edges_done % MAX_EDGES]);
    }
    run_to(now);
}

static void obey(const char *command) {
    unsigned address, value;
    if (strncmp(command, "edges", 5) == 0) {
        struct edge edge;
        long delay_us;
        int used = 5;
        while (sscanf(command += used, "%ld %d %d%n", &delay_us, &edge.pin, &edge.level, &used) == 3) {
            edge.cycle = avr->cycle + delay_us * (CPU_HZ / 1000000);
            edges[edges_added++ % MAX_EDGES] = edge;
        }
    } else if (sscanf(command, "poke %u %u", &address, &value) == 2 && address + 3 <= avr->ramend) {
        for (int i = 0; i < 4; i++) avr->data[address + i] = value >> 8 * i;
    } else if (strncmp(command, "reset", 5) == 0) {
        press_reset();
    }
}

static void load(const char *hex) {
    ihex_chunk_p chunks;
    const int count = read_ihex_chunks(hex, &chunks);
    if (count <= 0) exit(EXIT_FAILURE);
    for (int i = 0; i < count; i++) avr_loadcode(avr, chunks[i].data, chunks[i].size, chunks[i].baseaddr);
}

static void power_on(unsigned start_address, char **hexes) {
    static avr_io_t reset_watch = {.kind = "reset watch", .reset = on_reset};
    avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    avr->frequency = CPU_HZ;
    avr->sleep = skip_sleep;
    avr->reset_pc = start_address;
    avr->codeend = avr->flashend;
    while (*hexes) load(*hexes++);
    avr_register_io(avr, &reset_watch);
    avr_irq_register_notify(uart_irq(UART_IRQ_OUTPUT), on_uart_output, NULL);
    avr_irq_register_notify(uart_irq(UART_IRQ_OUT_XON), on_uart_flow, NULL);
    avr_irq_register_notify(uart_irq(UART_IRQ_OUT_XOFF), on_uart_flow, &uart_full);
    press_reset();
    epoch_s = wall_s();
}

int main(int argc, char **argv) {
    if (argc < 5) return EXIT_FAILURE;
    pty = atoi(argv[1]);
    fcntl(pty, F_SETFL, O_NONBLOCK);
    const int openings = inotify_init1(IN_NONBLOCK);
    if (inotify_add_watch(openings, argv[2], IN_OPEN) < 0) return EXIT_FAILURE;
    setvbuf(stdin, NULL, _IONBF, 0); /* A buffer would hide commands from ppoll. */
    power_on(strtoul(argv[3], NULL, 0), argv + 4);

    char *command = NULL, opened[4096];
    size_t capacity = 0;
    for (double reported_s = 0;; fflush(stdout)) {
        struct pollfd inputs[] = {{STDIN_FILENO, POLLIN}, {uart_full ? -1 : pty, POLLIN}, {openings, POLLIN}};
        const bool busy = board_s() - uart_used_s < BUSY_FOR_S || in_bootloader();
        ppoll(inputs, 3, &(struct timespec){.tv_nsec = busy ? BUSY_NAP_NS : IDLE_NAP_NS}, NULL);
        catch_up();
        if (inputs[2].revents && read(openings, opened, sizeof opened) > 0) press_reset();
        if (inputs[1].revents) feed_uart();
        if (inputs[0].revents) {
            if (getline(&command, &capacity, stdin) < 0) return EXIT_SUCCESS;
            obey(command);
        }
        if (board_s() - reported_s > REPORT_EVERY_S) printf("now %.6f\n", reported_s = board_s());
    }
}
