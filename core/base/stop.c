#include "core/base/stop.h"

#include <glib.h>
#include <signal.h>
#include <stdatomic.h>

static atomic_int received;

static void on_signal(int number) {
    if (atomic_exchange(&received, number) == SIGINT && number == SIGINT) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void stop_catch_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction before;
        sigaction(numbers[i], &action, &before);
        if (numbers[i] == SIGHUP && before.sa_handler == SIG_IGN) /* under nohup */
            sigaction(SIGHUP, &before, NULL);
    }
}

int stop_signal(void) {
    return received;
}
