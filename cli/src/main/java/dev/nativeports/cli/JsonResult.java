package dev.nativeports.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.nativeports.api.PortException;
import dev.nativeports.api.Syntax;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What {@code --json} prints: the members of the goal's own document, and those that every command has. */
record JsonResult(
        @Nullable String document,
        List<Path> files,
        List<String> messages,
        List<String> warnings,
        @Nullable PortException failure) {
    /** In UTF-8, whatever the locale is. */
    byte[] bytes(Syntax syntax) {
        JsonFactory factory = new JsonFactory();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = factory.createGenerator(bytes);
                JsonParser in = factory.createParser(Objects.requireNonNullElse(document, "{}"))) {
            DefaultIndenter lines = new DefaultIndenter("  ", "\n");
            out.setPrettyPrinter(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                            .withArrayEmptySeparator("")
                            .withObjectEmptySeparator(""))
                    .withArrayIndenter(lines)
                    .withObjectIndenter(lines));
            out.writeStartObject();
            in.nextToken();
            while (in.nextToken() == JsonToken.FIELD_NAME) {
                if (in.currentName().equals("error")) {
                    in.nextToken();
                    in.skipChildren();
                } else {
                    out.copyCurrentStructure(in);
                }
            }
            if (!files.isEmpty()) {
                write(out, "files", files);
            }
            write(out, "messages", messages);
            write(out, "warnings", warnings);
            if (failure != null) {
                out.writeObjectFieldStart("error");
                out.writeStringField("kind", failure.kind().id());
                out.writeStringField("message", failure.message().text(syntax));
                out.writeEndObject();
            }
            out.writeEndObject();
            out.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void write(JsonGenerator out, String name, List<?> items) throws IOException {
        out.writeArrayFieldStart(name);
        for (Object item : items) {
            out.writeString(item.toString());
        }
        out.writeEndArray();
    }
}
