/*
 * Each slot has a thunk that loads its number and jumps to common code. That saves the argument registers, has
 * {{prefix}}enter note the slot for this thread, restores them, and jumps to the C function of the slot's signature.
 * So the compiler, not this assembly, knows where the arguments are. On x64, a signature that leaves the last argument
 * register free has a second C function, which takes the slot there and is reached at once.
 */
static __thread int nativeports_current;
static nativeports_function nativeports_bound[{{slots}}];
__attribute__((__used__)) nativeports_function {{prefix}}short[{{slots}}] = {0};

__attribute__((__used__)) nativeports_function {{prefix}}enter(int nativeports_slot) {
    nativeports_current = nativeports_slot;
    return nativeports_bound[nativeports_slot];
}

#ifdef __APPLE__
#define NATIVEPORTS_SYMBOL(name) "_{{prefix}}" name
#define NATIVEPORTS_VISIBLE ".private_extern "
#else
#define NATIVEPORTS_SYMBOL(name) "{{prefix}}" name
#define NATIVEPORTS_VISIBLE ".globl "
#endif

#if defined(__x86_64__)
#define NATIVEPORTS_THUNK_BYTES 11
/* It serves both conventions: the slot goes in two registers, and Windows has its 32 spare bytes. Apple's assembler
   would read $n as a macro's argument, hence the brackets. */
#define NATIVEPORTS_THUNK "movl $(nativeports_n), %r11d\n .byte 0xe9\n .long nativeports_common - . - 4\n"
#define NATIVEPORTS_COMMON \
    "leaq " NATIVEPORTS_SYMBOL("short") "(%rip), %r10\n movq (%r10,%r11,8), %r10\n testq %r10, %r10\n jz 1f\n" \
    "movl %r11d, %r9d\n jmp *%r10\n 1:\n" \
    ".irp r,rdi,rsi,rdx,rcx,r8,r9,rax\n pushq %\\r\n .endr\n subq $160, %rsp\n" \
    ".irp n,0,1,2,3,4,5,6,7\n movups %xmm\\n, 32+16*\\n(%rsp)\n .endr\n" \
    "movl %r11d, %edi\n movl %r11d, %ecx\n call " NATIVEPORTS_SYMBOL("enter") "\n movq %rax, %r11\n" \
    ".irp n,0,1,2,3,4,5,6,7\n movups 32+16*\\n(%rsp), %xmm\\n\n .endr\n" \
    "addq $160, %rsp\n .irp r,rax,r9,r8,rcx,rdx,rsi,rdi\n popq %\\r\n .endr\n jmp *%r11\n"
#else
#define NATIVEPORTS_THUNK_BYTES 12
/* The hint is a landing pad where branch targets are checked, and nothing elsewhere. */
#define NATIVEPORTS_THUNK "hint #34\n movz w17, #nativeports_n\n b nativeports_common\n"
#define NATIVEPORTS_COMMON \
    "stp x29, x30, [sp, #-224]!\n" \
    ".irp n,0,1,2,3,4,5,6,7,8\n str x\\n, [sp, #16+8*\\n]\n .endr\n" \
    ".irp n,0,1,2,3,4,5,6,7\n str q\\n, [sp, #96+16*\\n]\n .endr\n" \
    "mov w0, w17\n bl " NATIVEPORTS_SYMBOL("enter") "\n mov x16, x0\n" \
    ".irp n,0,1,2,3,4,5,6,7\n ldr q\\n, [sp, #96+16*\\n]\n .endr\n" \
    ".irp n,0,1,2,3,4,5,6,7,8\n ldr x\\n, [sp, #16+8*\\n]\n .endr\n" \
    "ldp x29, x30, [sp], #224\n br x16\n"
#endif

__asm__(".text\n .p2align 4\n" NATIVEPORTS_VISIBLE NATIVEPORTS_SYMBOL("thunks") "\n" NATIVEPORTS_SYMBOL("thunks") ":\n"
        ".set nativeports_n, 0\n .rept {{slots}}\n" NATIVEPORTS_THUNK ".set nativeports_n, nativeports_n + 1\n .endr\n"
        "nativeports_common:\n" NATIVEPORTS_COMMON);

extern __attribute__((__visibility__("hidden"))) void {{prefix}}thunks(void);

static void* nativeports_thunk(int nativeports_slot, nativeports_function nativeports_target, nativeports_function nativeports_shortcut) {
    nativeports_bound[nativeports_slot] = nativeports_target;
    {{prefix}}short[nativeports_slot] = nativeports_shortcut;
    return (char*){{prefix}}thunks + NATIVEPORTS_THUNK_BYTES * nativeports_slot;
}
