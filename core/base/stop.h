/* Ctrl-C. Long work polls stop_signal(), winds up and keeps what it has done. */
#pragma once

/* From now on SIGINT, SIGTERM and SIGHUP only set the flag. A second Ctrl-C ends the program. */
void stop_catch_signals(void);

/* The signal that asked for a stop, or 0. */
int stop_signal(void);
