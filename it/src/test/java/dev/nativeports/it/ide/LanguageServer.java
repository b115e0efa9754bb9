package dev.nativeports.it.ide;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The client's side of the Language Server Protocol, on a process's standard streams. It reads only while it waits. */
final class LanguageServer {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String LENGTH = "Content-Length: ";
    private static final int ERROR = 1;

    private final InputStream from;
    private final OutputStream to;
    private final Map<String, JsonNode> diagnostics = new TreeMap<>();
    private int lastId;

    LanguageServer(Process process) {
        from = process.getInputStream();
        to = process.getOutputStream();
    }

    JsonNode request(String method, Object parameters) throws IOException {
        int id = ++lastId;
        send(message(method, parameters).put("id", id));
        JsonNode answer =
                await(message -> !message.has("method") && message.path("id").asInt() == id);
        assertThat(answer.has("error")).as(answer.toString()).isFalse();
        return answer.path("result");
    }

    void tell(String method, Object parameters) throws IOException {
        send(message(method, parameters));
    }

    JsonNode await(Predicate<JsonNode> wanted) throws IOException {
        while (true) {
            JsonNode message = receive();
            if (message.has("method") && message.has("id")) {
                send(JSON.createObjectNode()
                        .put("jsonrpc", "2.0")
                        .putNull("result")
                        .set("id", message.get("id")));
            } else if (message.path("method").asText().equals("textDocument/publishDiagnostics")) {
                diagnostics.put(message.at("/params/uri").asText(), message.at("/params/diagnostics"));
            }
            if (wanted.test(message)) {
                return message;
            }
        }
    }

    /** The errors that stand in any file, and whatever else the server says of a POM. */
    List<String> problems() {
        List<String> problems = new ArrayList<>();
        diagnostics.forEach((file, list) -> list.forEach(each -> {
            if (each.path("severity").asInt() == ERROR || file.endsWith("/pom.xml")) {
                problems.add(file + ": " + each.path("message").asText());
            }
        }));
        return problems;
    }

    private static ObjectNode message(String method, Object parameters) {
        return JSON.createObjectNode()
                .put("jsonrpc", "2.0")
                .put("method", method)
                .putPOJO("params", parameters);
    }

    private void send(JsonNode message) throws IOException {
        byte[] body = JSON.writeValueAsBytes(message);
        to.write((LENGTH + body.length + "\r\n\r\n").getBytes(StandardCharsets.US_ASCII));
        to.write(body);
        to.flush();
    }

    private JsonNode receive() throws IOException {
        int length = 0;
        for (String header = line(); !header.isEmpty(); header = line()) {
            if (header.startsWith(LENGTH)) {
                length = Integer.parseInt(header.substring(LENGTH.length()));
            }
        }
        return JSON.readTree(from.readNBytes(length));
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = from.read(); next != '\n'; next = from.read()) {
            assertThat(next).as("the server's output has ended").isNotNegative();
            line.append((char) next);
        }
        return line.toString().strip();
    }
}
