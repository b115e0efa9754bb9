#ifndef TINY_H
#define TINY_H

#define TINY_MAJOR 1
#define TINY_MINOR 0

int tiny_add(int a, int b);

#endif
