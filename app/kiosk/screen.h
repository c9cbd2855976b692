#ifndef APP_KIOSK_SCREEN_H
#define APP_KIOSK_SCREEN_H

#include "app/kiosk/kiosk.h"

/* Switches the screen off and on. */

void screen_follow_clock(struct kiosk *kiosk, double now);
/* Also keeps it awake, if it is. */
void screen_wake(struct kiosk *kiosk, double now);
void screen_sleep(struct kiosk *kiosk, double now);

#endif
