package dev.nativeports.packaging;

import dev.nativeports.diagnostic.ErrorKind;
import dev.nativeports.diagnostic.Io;
import dev.nativeports.diagnostic.PortException;
import dev.nativeports.store.Trees;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The POM that is installed and deployed: the project's own, byte for byte, with one more dependency. */
public record PublishedPom(String groupId, String artifactId, String version) {
    /** A comment, literal text, an instruction, or a tag with its slashes and name. */
    private static final Pattern MARKUP = Pattern.compile(
            "<!--.*?-->|<!\\[CDATA\\[.*?]]>|<[?!][^>]*>|<(/?)([^\\s/>]+)(?:\"[^\"]*\"|'[^']*'|[^>\"'])*?(/?)>",
            Pattern.DOTALL);

    private static final String LIST = "/project/dependencies";
    private static final String ITEM = LIST + "/dependency";

    /** Returns {@code copy}, or {@code pom} if that has the dependency already. */
    public Path write(Path pom, Path copy) {
        return Io.get("write " + copy, () -> {
            // One character for each byte keeps the file's encoding, and an XML parser would take 100 ms to start.
            String text = Files.readString(pom, StandardCharsets.ISO_8859_1);
            String completed = complete(text)
                    .orElseThrow(() -> new PortException(
                                    ErrorKind.INVALID_REQUEST,
                                    "could not add " + artifactId + " to the POM that is published")
                            .evidence("the end of <project> was not found in " + pom)
                            .hint("save the file as UTF-8, or declare " + groupId + ":" + artifactId + ":" + version
                                    + " in it"));
            if (completed.equals(text)) {
                return pom;
            }
            Trees.write(copy, completed.getBytes(StandardCharsets.ISO_8859_1));
            return copy;
        });
    }

    private Optional<String> complete(String text) {
        String path = "";
        Map<String, String> fields = new HashMap<>();
        int content = 0;
        for (Matcher tag = MARKUP.matcher(text); tag.find(); ) {
            if (tag.group(2) == null) {
                continue;
            }
            boolean empty = !tag.group(3).isEmpty();
            if (tag.group(1).isEmpty()) {
                path += "/" + tag.group(2);
                content = empty ? tag.start() : tag.end();
                if (!empty) {
                    continue;
                }
            }
            String before = text.substring(0, path.equals(LIST) || path.equals("/project") ? tag.start() : 0);
            if (path.equals(LIST)) {
                return Optional.of(before + (empty ? "<dependencies>\n  " : "") + element() + "</dependencies>"
                        + text.substring(tag.end()));
            } else if (path.equals("/project")) {
                return Optional.of(before + "  <dependencies>\n  " + element() + "</dependencies>\n"
                        + text.substring(tag.start()));
            } else if (path.equals(ITEM)) {
                if (isThis(fields)) {
                    return Optional.of(text);
                }
                fields.clear();
            } else if (path.equals(ITEM + "/" + tag.group(2))) {
                fields.put(tag.group(2), text.substring(content, tag.start()).strip());
            }
            path = path.substring(0, Math.max(0, path.lastIndexOf('/')));
        }
        return Optional.empty();
    }

    private boolean isThis(Map<String, String> fields) {
        return groupId.equals(fields.get("groupId"))
                && artifactId.equals(fields.get("artifactId"))
                && fields.getOrDefault("classifier", "").isEmpty();
    }

    /** The scope is stated, since one in {@code dependencyManagement} would otherwise apply. */
    private String element() {
        return "  <dependency>\n      <groupId>" + groupId + "</groupId>\n      <artifactId>" + artifactId
                + "</artifactId>\n      <version>" + version
                + "</version>\n      <scope>compile</scope>\n    </dependency>\n  ";
    }
}
