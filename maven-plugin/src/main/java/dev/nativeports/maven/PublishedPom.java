package dev.nativeports.maven;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.PortException;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.codehaus.plexus.util.xml.pull.EntityReplacementMap;
import org.codehaus.plexus.util.xml.pull.MXParser;
import org.codehaus.plexus.util.xml.pull.XmlPullParser;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;

/**
 * The POM that is installed and deployed: the project's own, byte for byte, with one more dependency. The parser is the
 * one that Maven 3 reads POMs with, since that accepts much which is not quite XML.
 */
record PublishedPom(String groupId, String artifactId, String version) {
    private static final String PROJECT = "/project";
    private static final String LIST = PROJECT + "/dependencies";
    private static final String ITEM = LIST + "/dependency";

    /** The two may be one file. A POM that has the dependency does not get it again. */
    void write(Path pom, Path copy) {
        try {
            // One character for each byte keeps the file's encoding.
            String completed = complete(Files.readString(pom, StandardCharsets.ISO_8859_1));
            Files.createDirectories(copy.resolveSibling(""));
            Files.writeString(copy, completed, StandardCharsets.ISO_8859_1);
        } catch (XmlPullParserException | EOFException e) {
            throw new PortException(
                            ErrorKind.INVALID_REQUEST,
                            "could not add " + artifactId + " to the POM that is published",
                            e)
                    .evidence(pom + ": " + e.getMessage())
                    .hint("save the file as UTF-8, or declare " + groupId + ":" + artifactId + ":" + version
                            + " in it");
        } catch (IOException e) {
            throw PortException.io("write " + copy, e);
        }
    }

    private String complete(String text) throws IOException, XmlPullParserException {
        Unbuffered input = new Unbuffered(text, Math.max(0, text.indexOf('<')));
        MXParser parser = new MXParser(EntityReplacementMap.defaultEntityReplacementMap);
        parser.setInput(input);
        String path = "";
        Map<String, String> fields = new HashMap<>();
        boolean empty = false;
        while (true) {
            int token = parser.nextToken();
            if (token == XmlPullParser.START_TAG) {
                path += "/" + parser.getName();
                empty = parser.isEmptyElementTag();
            } else if (token == XmlPullParser.TEXT && path.startsWith(ITEM + "/")) {
                fields.merge(path.substring(ITEM.length() + 1), parser.getText().strip(), String::concat);
            } else if (token == XmlPullParser.END_TAG) {
                if (path.equals(LIST) || path.equals(PROJECT)) {
                    String start = text.substring(0, text.lastIndexOf('<', input.position - 1));
                    return path.equals(PROJECT)
                            ? start + "  <dependencies>\n  " + element() + "</dependencies>\n"
                                    + text.substring(start.length())
                            : start + (empty ? "<dependencies>\n  " : "") + element() + "</dependencies>"
                                    + text.substring(input.position);
                } else if (path.equals(ITEM)) {
                    if (isThis(fields)) {
                        return text;
                    }
                    fields.clear();
                }
                path = path.substring(0, path.lastIndexOf('/'));
                empty = false;
            } else if (token == XmlPullParser.END_DOCUMENT) {
                throw new XmlPullParserException("it has no <project>");
            }
        }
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

    /** Gives the parser one character at a time, so that its place is known. No byte beyond ASCII is markup, so each reads as a letter. */
    private static final class Unbuffered extends Reader {
        private final String text;
        private int position;

        Unbuffered(String text, int position) {
            this.text = text;
            this.position = position;
        }

        @Override
        public int read(char[] buffer, int offset, int length) {
            if (position == text.length()) {
                return -1;
            }
            char next = text.charAt(position++);
            buffer[offset] = next < 0x80 ? next : 'x';
            return 1;
        }

        @Override
        public void close() {}
    }
}
