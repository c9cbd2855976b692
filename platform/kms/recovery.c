#include "platform/kms/recovery.h"

#include <errno.h>

enum {
	MAX_BUSY_PERIODS = 10,
	MAX_STUCK_FLIPS = 3,
	MAX_FAILURES = 40
};

enum recovery recovery_for(int errno_value, unsigned failures_in_a_row)
{
	if (errno_value == EACCES || errno_value == EPERM)
		return RECOVER_WAIT_FOR_MASTER;
	if (errno_value == ENODEV || failures_in_a_row >= MAX_FAILURES)
		return RECOVER_RESTART;
	if (errno_value == EBUSY)
		return failures_in_a_row < MAX_BUSY_PERIODS ? RECOVER_RETRY : RECOVER_MODESET;
	if (errno_value == ETIMEDOUT)
		return failures_in_a_row < MAX_STUCK_FLIPS ? RECOVER_MODESET : RECOVER_RESTART;
	return failures_in_a_row == 1 ? RECOVER_MODESET : RECOVER_STEP_DOWN;
}
