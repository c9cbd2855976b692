#ifndef APP_KIOSK_REQUESTS_H
#define APP_KIOSK_REQUESTS_H

#include "app/kiosk/kiosk.h"

/* Serves `vitrine ctl`. */

/* There is a socket if the options name one, or if it runs unattended. */
bool requests_open(struct kiosk *kiosk, struct vit_error *error);
void requests_close(struct kiosk *kiosk);

#endif
