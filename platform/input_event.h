#ifndef PLATFORM_INPUT_EVENT_H
#define PLATFORM_INPUT_EVENT_H

#include <stdbool.h>
#include <stdint.h>

/* Its data is a struct user_input. */
#define EVENT_INPUT VIT_EVENT_NAMED("input")

enum input_kind {
	INPUT_TOUCH_DOWN,
	INPUT_TOUCH_MOVE,
	INPUT_TOUCH_UP,
	INPUT_TOUCH_FRAME, /* the contacts' changes since the last one happened together */
	INPUT_CANCEL,      /* whatever was held, of any device, no longer is */
	INPUT_POINTER_BY,
	INPUT_POINTER_TO,
	INPUT_BUTTON,
	INPUT_SCROLL,
	INPUT_KEY,
};

struct user_input {
	enum input_kind kind;
	double seconds;
	/* A place, from 0 to 1 across and down the panel; or a move in pixels; or y wheel clicks.
	 */
	float x, y;
	uint32_t
		code; /* a contact's slot, or a button or key as linux/input-event-codes.h has it */
	bool pressed;
};

#endif
