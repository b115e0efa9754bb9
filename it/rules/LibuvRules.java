import static nativeports.libuv.LibuvApi.*;

import nativeports.libuv.Libuv;
import nativeports.libuv.Libuv.*;

public class LibuvRules {
    public static void main(String[] args) {
        int code = Libuv.uv_chdir("/missing");
        Rules.fails("uv_chdir", code, "UV_" + uv_err_name(code), Libuv.uv_strerror(code), () -> uv_chdir("/missing"));
        Rules.fails("uv_os_getenv", UV_ENOBUFS, "UV_ENOBUFS", uv_strerror(UV_ENOBUFS), () -> uv_os_getenv("PATH", new byte[1]));
        uv_lib_t library = new uv_lib_t();
        code = Libuv.uv_dlopen("/missing.so", library);
        Rules.fails("uv_dlopen", code, null, uv_dlerror(library), () -> uv_dlopen("/missing.so", new uv_lib_t()));
        Rules.notRun("a loop that cannot be made");

        Rules.same(System.getProperty("user.dir"), uv_cwd());
        Rules.same(System.getProperty("os.version"), uv_os_uname().release().getString());
        Rules.same(true, uv_resident_set_memory() > 1 << 20);
        Rules.same(UV_FILE, uv_guess_handle(uv_fs_open(uv_default_loop(), new uv_fs_t(), "/etc/passwd", 0, 0, null)));
        Rules.owned(uv_loop_new());
        Rules.borrowed(uv_default_loop());
        Rules.done();
    }
}
