#ifndef APP_KIOSK_POWER_H
#define APP_KIOSK_POWER_H

#include <stdbool.h>

/* When the screen is off. */

/* A zeroed one is closed. A time of 0 is never. */
struct power {
	bool open, told_to_sleep;
	double opened_at, used_at;
};

/* Opening wakes it, whatever it was told. */
void power_set_open(struct power *power, bool open, double now);
/* A touch, or being told to wake. */
void power_use(struct power *power, double now);
/* A blank time of 0 is never. */
bool power_is_asleep(const struct power *power, double blank, double now);

#endif
