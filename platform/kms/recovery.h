#ifndef PLATFORM_KMS_RECOVERY_H
#define PLATFORM_KMS_RECOVERY_H

enum recovery {
	RECOVER_RETRY,           /* the same buffer, a period later */
	RECOVER_WAIT_FOR_MASTER, /* may last hours, and is no fault */
	RECOVER_MODESET,         /* probe again, and start afresh */
	RECOVER_STEP_DOWN,       /* the same, with a simpler buffer layout or a smaller mode */
	RECOVER_RESTART,         /* the process */
};

/* A flip whose event never came is ETIMEDOUT. The count includes this failure. */
enum recovery recovery_for(int errno_value, unsigned failures_in_a_row);

#endif
