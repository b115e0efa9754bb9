package nativeports.runtime.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/** A file of a jar, with the folder that it is unpacked into written in where the descriptor says. */
final class JarSource implements Unpacker.Source {
    private final Descriptor descriptor;
    private final ClassPathEntry jar;
    private final String resource;
    private final String path;

    /** {@code path} is the file's in that folder. */
    JarSource(Descriptor descriptor, ClassPathEntry jar, String resource, String path) {
        this.descriptor = descriptor;
        this.jar = jar;
        this.resource = resource;
        this.path = path;
    }

    @Override
    public InputStream open(Path folder) throws IOException {
        List<String> slots = descriptor.list(SmallPrefix.SLOT + "." + path);
        return slots.isEmpty()
                ? jar.open(resource)
                : new PrefixWriter(jar.open(resource), slots, SmallPrefix.bytesOf(folder));
    }

    @Override
    public String fingerprint() throws IOException {
        return jar.fingerprint(resource);
    }
}
