package example;

import static nativeports.libuv.Libuv.*;

import java.nio.file.Files;
import java.nio.file.Path;
import nativeports.NativePorts;

/** Calls whose results depend on the platform's struct layouts and calling convention. */
public final class Portable {
    private Portable() {}

    public static void main(String[] args) throws Exception {
        System.out.println(System.getProperty("os.name") + " " + System.getProperty("os.arch"));
        System.out.println("version agrees "
                + uv_version_string()
                        .getString()
                        .equals(NativePorts.version("libuv").orElseThrow()));
        System.out.println(
                "loop size agrees " + (uv_loop_size() == uv_default_loop().sizeof()));

        Path file = Files.write(Files.createTempFile("portable", ".bin"), new byte[1234]);
        try (uv_fs_t request = new uv_fs_t()) {
            uv_fs_stat(uv_default_loop(), request, file.toString(), null);
            System.out.println("file size " + request.statbuf().st_size());
            uv_fs_req_cleanup(request);
        }
        Files.delete(file);

        Thread main = Thread.currentThread();
        try (uv_work_t request = new uv_work_t();
                uv_work_cb work = new uv_work_cb() {
                    @Override
                    public void call(uv_work_t handle) {
                        System.out.println("work on another thread " + (Thread.currentThread() != main));
                    }
                }) {
            uv_queue_work(uv_default_loop(), request, work, null);
            uv_run(uv_default_loop(), UV_RUN_DEFAULT);
        }
    }
}
