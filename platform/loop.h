#ifndef PLATFORM_LOOP_H
#define PLATFORM_LOOP_H

/* Timers and descriptors on the main loop, which is sd-event. */

#include <stdbool.h>

#include <systemd/sd-event.h>

/* One thing that the loop calls back for. A zeroed one is unused. It must not move once set up. */
struct watch {
	sd_event_source *source;
	void (*callback)(void *context);
	void *context;
};

void watch_readable(struct watch *watch, sd_event *loop, int fd, void (*callback)(void *context),
                    void *context);
/* Blocks the signal in this thread. */
void watch_signal(struct watch *watch, sd_event *loop, int signal, void (*callback)(void *context),
                  void *context);
/* It is stopped at first, and fires once for each start. */
void watch_timer(struct watch *watch, sd_event *loop, void (*callback)(void *context),
                 void *context);
void watch_finish(struct watch *watch);

void timer_start(struct watch *timer, double seconds);
void timer_stop(struct watch *timer);
bool timer_is_running(const struct watch *timer);

#endif
