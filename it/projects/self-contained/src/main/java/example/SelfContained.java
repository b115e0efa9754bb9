package example;

import static nativeports.curl.Curl.*;
import static nativeports.hiredis.Hiredis.*;
import static nativeports.ibverbs.Ibverbs.*;
import static nativeports.libuv.Libuv.*;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.bytedeco.javacpp.CLongPointer;
import org.bytedeco.javacpp.Pointer;

/** Uses four libraries, given a URL, the port of a Redis server and a certificate, and says which files the process has mapped. */
public final class SelfContained {
    private SelfContained() {}

    public static void main(String[] args) throws Exception {
        Pointer curl = curl_easy_init();
        curl_easy_setopt(curl, CURLOPT_URL, args[0]);
        curl_easy_setopt(curl, CURLOPT_CAINFO, args[2]);
        curl_easy_setopt(curl, CURLOPT_NOBODY, 1L);
        CLongPointer status = new CLongPointer(1);
        int result = curl_easy_perform(curl);
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, status);
        System.out.println("curl " + result + " " + status.get());

        redisContext redis = redisConnect("127.0.0.1", Integer.parseInt(args[1]));
        System.out.println("redis "
                + new redisReply(redisCommand(redis, "ECHO %s", "hello")).str().getString());
        System.out.println("libuv " + uv_run(uv_default_loop(), UV_RUN_DEFAULT));
        System.out.println("ibverbs " + ibv_rate_to_mult(IBV_RATE_10_GBPS));

        List<String> maps = Files.readAllLines(Path.of("/proc/self/maps"));
        maps.stream()
                .filter(line -> line.contains("/nativeports-v1/"))
                .map(line -> "mapped " + line.replaceFirst(".*/", ""))
                .distinct()
                .forEach(System.out::println);
    }
}
