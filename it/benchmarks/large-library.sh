# Sourced after measure.sh.

# large_library FOLDER LIBRARIES FILES MEGABYTES: writes a project whose own library has so many megabytes that do not compress, links to so
# many further libraries of 1 MB, and opens one of so many data files.
large_library() (
    project "$1" folder:own
    mkdir -p "$1/own/data"
    echo 'public class Main { public static void main(String[] a) { System.exit(nativeports.own.Own.own()); } }' > "$1/src/main/java/Main.java"
    cd "$1/own"
    head -c "$4M" /dev/urandom > bulk
    head -c 1M /dev/urandom > part
    for i in $(seq "$3"); do echo "$RANDOM" > "data/$i.txt"; done
    echo 'int own(void);' > own.h
    cat > own.c <<'END'
#include <unistd.h>
__asm__(".section .rodata\n.incbin \"bulk\"\n.text");
int own(void) { return FILES ? access(DATA "/1.txt", R_OK) : 0; }
END
    echo '__asm__(".section .rodata\n.incbin \"part\"\n.text"); int NAME;' > part.c
    cat > Makefile <<END
PARTS = $(seq -f 'libpart%g.so' -s ' ' "$2")
libown.so: \$(PARTS)
	\$(CC) -shared -fPIC -DFILES=$3 -DDATA='"\$(PREFIX)/share/own"' own.c -Wl,-soname,\$@,--no-as-needed \$(PARTS) -o \$@
libpart%.so:
	\$(CC) -shared -fPIC -DNAME=part\$* part.c -Wl,-soname,\$@ -o \$@
install: libown.so
	install -D -t \$(PREFIX)/lib *.so
	install -D -m 644 -t \$(PREFIX)/include own.h
	[ ! -d data ] || install -D -m 644 -t \$(PREFIX)/share/own data/*
END
)
