#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

/* What this process and its children cost, from /proc. Each is 0 if that cannot be read. */

double process_resident_bytes(void);
/* With shared pages divided among those who share them. */
double process_tree_pss_bytes(void);
double process_tree_cpu_seconds(void);
/* To a clock tick. */
double process_age_seconds(void);

#endif
