/* The thing to double-click on Linux. File managers run a compiled program, but open a script in an editor. */
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
    char *self = realpath("/proc/self/exe", NULL), *python = ".app/bin/python3.12";
    if (self && chdir(dirname(self)) == 0)
        execl(python, python, "-I", "-m", "safecity.desktop", "install", (char *)NULL);
    perror("Extract the whole archive first, and open this program where it lies");
    return 1;
}
