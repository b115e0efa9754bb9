package dev.nativeports.publish;

/** Escapes text for HTML. */
final class Html {
    private Html() {}

    /** Good between tags, and in an attribute's double quotes. */
    static String text(Object value) {
        return value.toString()
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    static String code(Object value) {
        return "<code>" + text(value) + "</code>";
    }

    /** Markdown prose, of which only the code spans get a meaning. */
    static String prose(String markdown) {
        return text(markdown).replaceAll("`([^`]+)`", "<code>$1</code>");
    }

    /** A link if the address is a web page's, and else only the label. */
    static String link(String address, String label) {
        return address.matches("https?://\\S+")
                ? "<a rel=\"noreferrer\" href=\"" + text(address) + "\">" + text(label) + "</a>"
                : text(label);
    }
}
