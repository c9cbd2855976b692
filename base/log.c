#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/scalar.h"

void log_line(const char *format, ...)
{
	va_list args;
	va_start(args, format);
	flockfile(stderr);
	fputs("vitrine: ", stderr);
	vfprintf(stderr, format, args);
	fputc('\n', stderr);
	funlockfile(stderr);
	va_end(args);
}

bool log_unless_repeated(struct log_repeats *repeats, double now, const char *message)
{
	const double minute = 60, day = 86400;
	uint64_t hash = hash_bytes(HASH_START, message, strlen(message));
	size_t at = 0;
	while (at < LENGTH(repeats->recent) && repeats->recent[at].hash != hash)
		at++;
	if (at == LENGTH(repeats->recent)) {
		at = repeats->next++ % LENGTH(repeats->recent);
		repeats->recent[at].pause = 0;
	} else if (now < repeats->recent[at].quiet_until) {
		return false;
	}
	double pause = MIN(MAX(2 * repeats->recent[at].pause, minute), day);
	repeats->recent[at].hash = hash;
	repeats->recent[at].pause = pause;
	repeats->recent[at].quiet_until = now + pause;
	log_line("%s", message);
	return true;
}
