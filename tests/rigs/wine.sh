#!/bin/sh
# wine, with its addresses fixed where the system allows. Debian's has no preloader, so a heap that
# is placed at random now and then lies where Windows' shared data must go, and the program dies.
if setarch -R true 2>/dev/null; then exec setarch -R wine "$@"; fi
exec wine "$@"
