#ifndef APP_KIOSK_STRIKES_H
#define APP_KIOSK_STRIKES_H

#include <stdbool.h>

/*
 * Counts the starts in a row that died while loading or first drawing the content, so that no
 * file can put the service in a restart loop. The count is a file in RUNTIME_DIRECTORY.
 */

enum {
	MAX_STRIKES = 3
};

struct strikes {
	char *path; /* NULL outside a service */
	int count;
};

void strikes_init(struct strikes *strikes);
/* An orderly end clears them. */
void strikes_finish(struct strikes *strikes);
/* Dying while it is at risk adds one. */
void strikes_set_risk(const struct strikes *strikes, bool at_risk);
void strikes_clear(struct strikes *strikes);

#endif
