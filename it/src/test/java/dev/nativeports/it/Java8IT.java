package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.Checkout;
import dev.nativeports.it.harness.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Maven needs Java 17, but the jar that it builds runs on Java 8. */
class Java8IT {
    @Test
    void aProgramRunsOnARealJdk8(@TempDir Path folder) throws Exception {
        Path jdk = Checkout.jdk(8);
        Project project = Project.withPorts(folder, "libuv", "hiredis").write("src/main/java/Main.java", """
                import static nativeports.hiredis.Hiredis.*;
                import static nativeports.libuv.Libuv.*;

                import java.nio.ByteBuffer;
                import nativeports.Errno;
                import nativeports.NativePorts;
                import org.bytedeco.javacpp.*;

                public class Main {
                    public static void main(String[] args) {
                        System.out.println(System.getProperty("java.specification.version") + " " + NativePorts.isAvailable("libuv"));
                        System.out.println((uv_chdir("/no/such/folder") == UV_ENOENT) + " " + Errno.get());

                        int[] ticks = {0};
                        try (uv_loop_t loop = new uv_loop_t();
                                uv_timer_t timer = new uv_timer_t();
                                uv_timer_cb tick = uv_timer_cb.of(fired -> ticks[0]++);
                                uv_buf_t buffer = new uv_buf_t()) {
                            uv_loop_init(loop);
                            uv_timer_init(loop, timer);
                            uv_timer_start(timer, tick, 1, 0);
                            uv_run(loop, UV_RUN_DEFAULT);
                            // So many accesses take the fast path.
                            for (int i = 0; i < 500; i++) {
                                buffer.len(buffer.len() + 1);
                            }
                            System.out.println(ticks[0] + " " + buffer.len() + " " + Loader.offsetof(uv_buf_t.class, "len"));
                        }

                        BytePointer command = new BytePointer();
                        int length = redisFormatCommand(command, "GET %s", "key");
                        try (redisReader reader = redisReaderCreate().owned()) {
                            int status = redisReaderFeed(reader, ByteBuffer.wrap(command.getStringBytes()), length);
                            System.out.println(length + " " + status + " " + reader.len());
                        }
                    }
                }
                """);

        project.mvn("package", "-Dmaven.compiler.source=8", "-Dmaven.compiler.target=8")
                .succeeds();

        assertThat(project.jdk(jdk).java("Main").succeeds()).isEqualTo("1.8 true\ntrue 2\n1 500 8\n22 0 22\n");
    }
}
