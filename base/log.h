#ifndef BASE_LOG_H
#define BASE_LOG_H

#include "base/error.h"

/* One line on standard error. Safe from any thread. */
void log_line(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
