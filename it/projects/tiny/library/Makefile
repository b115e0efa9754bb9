libtiny.so.1: tiny.c tiny.h
	$(CC) -shared -Wl,-soname,$@ tiny.c -o $@

install: libtiny.so.1
	mkdir -p "$(PREFIX)/include" "$(PREFIX)/lib"
	cp tiny.h "$(PREFIX)/include"
	cp libtiny.so.1 "$(PREFIX)/lib"
	ln -s libtiny.so.1 "$(PREFIX)/lib/libtiny.so"
