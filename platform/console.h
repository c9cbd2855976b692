#ifndef PLATFORM_CONSOLE_H
#define PLATFORM_CONSOLE_H

/* The virtual terminal that this process runs on, which is given back however the process ends. */

#include <signal.h>
#include <stdbool.h>
#include <sys/types.h>

/* The kernel asks with these whether the terminal may be left, and says that it is back. */
#define CONSOLE_RELEASE_SIGNAL SIGUSR1
#define CONSOLE_ACQUIRE_SIGNAL SIGUSR2

struct console {
	int fd;
	int number;
	int keyboard_mode;
	pid_t guardian;
	int lifeline;
};

/* False, with nothing to finish, if the process's terminal is not a virtual one. */
bool console_init(struct console *console);
void console_finish(struct console *console);
bool console_is_in_front(const struct console *console);
void console_mute_keyboard(const struct console *console);
void console_acknowledge(const struct console *console, int signal);
void console_switch(const struct console *console, int number);

#endif
