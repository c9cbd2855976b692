#ifndef BASE_LOG_H
#define BASE_LOG_H

#include <stdint.h>

#include "base/error.h"

/* One line on standard error. Safe from any thread. */
void log_line(const char *format, ...) PRINTF_LIKE(1, 2);

/* The last few messages of one source. A zeroed one is empty. */
struct log_repeats {
	struct {
		uint64_t hash;
		double quiet_until, pause;
	} recent[8];
	unsigned next;
};

/* A message that comes again is held back for a minute, then two, and so on up to a day. */
bool log_unless_repeated(struct log_repeats *repeats, double now, const char *message);

#endif
