package dev.nativeports.source.conda;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Log;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.net.Download;
import dev.nativeports.net.Downloads;
import dev.nativeports.net.Transport;
import dev.nativeports.secret.Urls;
import dev.nativeports.source.PinnedFile;
import dev.nativeports.source.PinnedFileFetcher;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The user's own copy of conda-forge, whose files are read with no client. */
public final class CondaChannel {

    private final URI address;
    private final Transport transport;
    private final Log log;

    public CondaChannel(URI address, Transport transport, Log log) {
        this.address = address;
        this.transport = transport;
        this.log = log;
    }

    /** Its folder, if it is on this machine. */
    Optional<Path> folder() {
        return isLocal() ? Optional.of(Path.of(address)) : Optional.empty();
    }

    /** Reads the parameter {@code condaChannel}: an address, or a folder that {@code paths} makes absolute. */
    public static URI parse(String text, Function<String, Path> paths) {
        if (!text.matches("(?s)[A-Za-z][\\w+.-]+:.*")) {
            return paths.apply(text).toUri();
        }
        try {
            URI address = new URI(text);
            if (PinnedFile.URL.accepts(text) && address.getRawQuery() == null) {
                return address;
            }
            throw refusal(text)
                    .hint(
                            "give an http, https or file address with no query; a user and password go into a ",
                            Hint.Term.SERVER,
                            " of ",
                            Hint.Term.SETTINGS_FILE);
        } catch (URISyntaxException e) {
            throw refusal(text).evidence(e.getReason()).hint("write a space as %20");
        }
    }

    private static PortException refusal(String text) {
        return new PortException(
                ErrorKind.INVALID_REQUEST,
                Message.of(Hint.parameter("condaChannel"), " cannot be " + Urls.redacted(text)));
    }

    public boolean isLocal() {
        return "file".equals(address.getScheme());
    }

    /** The address without a final slash, as a client takes it. */
    String base() {
        return address.toASCIIString().replaceFirst("/+$", "").replaceFirst("^file:/+", "file:///");
    }

    /** A channel as a client's command line names it. With none, the client knows where conda-forge is. */
    static String nameOf(@Nullable CondaChannel channel) {
        return channel == null ? CondaClient.CHANNEL : channel.base();
    }

    /** Downloads one of its files, and returns the address. */
    URI read(String subdir, String name, Path file) {
        URI url = URI.create(base() + "/" + subdir + "/" + name.replace("+", "%2B"));
        transport.download(url, file);
        return url;
    }

    /**
     * Downloads a pinned package from the first of these copies that has it. A pin says neither its format nor whether it
     * is for every platform, so each is tried.
     */
    static Path download(List<CondaChannel> copies, Download pinned, String subdir, Path scratch) {
        Path file = scratch.resolve(pinned.name());
        List<PortException> failures = new ArrayList<>();
        for (CondaChannel copy : copies) {
            copy.log.progress("downloading " + pinned.name() + " from " + Urls.redacted(copy.base()));
            for (String folder : List.of(subdir, "noarch")) {
                for (String format : List.of(".conda", ".tar.bz2")) {
                    try {
                        Downloads.verify(pinned, file, Urls.redacted(copy.read(folder, pinned.name() + format, file)));
                        return file;
                    } catch (PortException e) {
                        if (e.kind() != ErrorKind.DOWNLOAD_FAILED && e.kind() != ErrorKind.HASH_MISMATCH) {
                            throw e;
                        }
                        failures.add(e);
                    }
                }
            }
        }
        throw PinnedFileFetcher.combined(pinned, failures);
    }
}
