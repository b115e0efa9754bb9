/* A DLL that marks no exports gets all its symbols exported, and lld does not recognise zig's start-up files as such.
   Whatever linked to that DLL and called atexit, as C++ does for its static variables, would then have two. */
__asm__(".section .drectve, \"yn\"\n"
        ".ascii \" -exclude-symbols:atexit,_CRT_INIT,__mingw_module_is_dll,___chkstk,unw_getcontext,__unw_getcontext\"\n"
        ".text\n");
