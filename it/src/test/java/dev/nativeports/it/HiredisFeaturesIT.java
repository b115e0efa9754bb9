package dev.nativeports.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nativeports.it.harness.LoopbackCertificate;
import dev.nativeports.it.harness.Project;
import dev.nativeports.it.harness.RedisServer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The features of hiredis, which take the types of other ports, against a real server. */
class HiredisFeaturesIT {
    @TempDir
    Path folder;

    @Test
    void anAdapterThatIsOnlyAHeaderRunsAConnectionOnLibuvsLoop() throws Exception {
        Project project =
                Project.withPorts(folder.resolve("app"), "hiredis[libuv]").write("src/main/java/Main.java", """
                        import static nativeports.hiredis.Hiredis.*;
                        import static nativeports.libuv.Libuv.*;

                        public class Main {
                            public static void main(String[] args) {
                                redisAsyncContext redis = redisAsyncConnect("127.0.0.1", Integer.parseInt(args[0]));
                                System.out.println("attached " + redisLibuvAttach(redis, uv_default_loop()));
                                try (redisCallbackFn print = redisCallbackFn.of((context, reply, data) -> {
                                    System.out.println(new redisReply(reply).str().getString());
                                    redisAsyncDisconnect(context);
                                })) {
                                    redisAsyncCommand(redis, print, null, "ECHO %s", "from the loop");
                                    System.out.println("left " + uv_run(uv_default_loop(), UV_RUN_DEFAULT));
                                }
                            }
                        }
                        """);

        project.mvn("package").succeeds();

        try (RedisServer redis = new RedisServer(folder)) {
            assertThat(project.java("Main", redis.port()).succeeds()).isEqualTo("attached 0\nfrom the loop\nleft 0\n");
        }
    }

    @Test
    void tlsWorksWithEitherPortsContextAndRefusesAStranger() throws Exception {
        Project project =
                Project.withPorts(folder.resolve("app"), "hiredis[ssl]").write("src/main/java/Main.java", """
                        import static nativeports.hiredis.Hiredis.*;
                        import static nativeports.openssl.Openssl.*;

                        import java.util.function.ToIntFunction;

                        public class Main {
                            public static void main(String[] args) {
                                redisInitOpenSSL();
                                try (redisSSLContext own = redisCreateSSLContext(args[1], null, null, null, null, (int[]) null).owned();
                                        SSL_CTX shared = SSL_CTX_new(TLS_client_method()).owned()) {
                                    ping(args[0], redis -> redisInitiateSSLWithContext(redis, own));
                                    SSL_CTX_load_verify_file(shared, args[1]);
                                    SSL_CTX_set_verify(shared, SSL_VERIFY_PEER, null);
                                    ping(args[0], redis -> redisInitiateSSL(redis, SSL_new(shared)));
                                }
                            }

                            static void ping(String port, ToIntFunction<redisContext> secure) {
                                try (redisContext redis = redisConnect("127.0.0.1", Integer.parseInt(port)).owned()) {
                                    boolean secured = secure.applyAsInt(redis) == REDIS_OK;
                                    System.out.println((secured ? redisCommand(redis, "PING").str() : redis.errstr()).getString());
                                }
                            }
                        }
                        """);
        Path stranger = Files.createDirectory(folder.resolve("stranger"));
        LoopbackCertificate.make(stranger);

        assertThat(project.mvn("package").succeeds()).containsPattern("hiredis \\S+ from build: .*lacks the feature");

        try (RedisServer redis = new RedisServer(folder, true)) {
            assertThat(project.java("Main", redis.port(), folder + "/certificate.pem")
                            .succeeds())
                    .isEqualTo("PONG\nPONG\n");
            assertThat(project.java("Main", redis.port(), stranger + "/certificate.pem")
                            .succeeds()
                            .lines())
                    .hasSize(2)
                    .allMatch(line -> line.contains("certificate verify failed"));
        }
    }
}
