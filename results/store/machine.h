/* Where a run takes place. Every function returns a string to g_free. */
#pragma once

/* $MAZELAB_HOST, else the host's name. */
char *machine_host(void);

char *machine_cpu(void);

/* The kernel, its release and the architecture. */
char *machine_system(void);

/* HEAD of the checkout that the working folder is in, else mazelab's own commit, else NULL. */
char *machine_commit(void);
