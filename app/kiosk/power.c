#include "app/kiosk/power.h"

#include "base/scalar.h"

/* For the last visitor of the day, and for staff who try the screen out of hours. */
static const double grace_when_closed = 120;

void power_set_open(struct power *power, bool open, double now)
{
	if (open && !power->open)
		*power = (struct power){ .opened_at = now };
	power->open = open;
}

void power_use(struct power *power, double now)
{
	power->told_to_sleep = false;
	power->used_at = now;
}

bool power_is_asleep(const struct power *power, double blank, double now)
{
	bool is_blank = blank > 0 && now - MAX(power->used_at, power->opened_at) >= blank;
	bool in_grace = power->used_at > 0 && now - power->used_at < grace_when_closed;
	return power->told_to_sleep || is_blank || !(power->open || in_grace);
}
