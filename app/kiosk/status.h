#ifndef APP_KIOSK_STATUS_H
#define APP_KIOSK_STATUS_H

#include "app/kiosk/kiosk.h"

/* What the kiosk says of itself: to scripts, to Prometheus, to systemd and on its own screen. */

void status_write_json(const struct kiosk *kiosk, FILE *out);
void status_write_metrics(const struct kiosk *kiosk, FILE *out);
void status_describe(const struct kiosk *kiosk, struct vit_error *sentence);
void status_write_figures(const struct kiosk *kiosk, char *text, size_t size);

#endif
