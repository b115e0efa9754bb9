package dev.nativeports.signing;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.bouncycastle.bcpg.ArmoredInputStream;
import org.bouncycastle.openpgp.PGPObjectFactory;
import org.bouncycastle.openpgp.PGPSignature;
import org.bouncycastle.openpgp.PGPSignatureList;
import org.bouncycastle.openpgp.bc.BcPGPObjectFactory;

/** Reads OpenPGP data: binary, or any number of armoured blocks, which may be indented as in a build file. */
final class Packets {
    private static final Pattern BLOCK = Pattern.compile("(?s)-----BEGIN PGP [A-Z ]+-----.*?-----END PGP [A-Z ]+-----");

    private Packets() {}

    /** The key rings and lists of signatures. Empty if the data is anything else, or damaged. */
    static List<Object> read(byte[] data) {
        List<Object> objects = new ArrayList<>();
        try {
            List<String> blocks = BLOCK.matcher(new String(data, StandardCharsets.ISO_8859_1))
                    .results()
                    .map(block -> block.group().lines().map(String::strip).collect(Collectors.joining("\n", "", "\n")))
                    .toList();
            if (blocks.isEmpty()) {
                readInto(objects, new ByteArrayInputStream(data));
            }
            for (String block : blocks) {
                readInto(
                        objects,
                        new ArmoredInputStream(new ByteArrayInputStream(block.getBytes(StandardCharsets.ISO_8859_1))));
            }
            return objects;
        } catch (IOException | RuntimeException e) {
            // The parser reports damage with many kinds of exception, whose messages may quote a secret key.
            return List.of();
        }
    }

    static List<PGPSignature> signatures(byte[] data) {
        List<PGPSignature> signatures = new ArrayList<>();
        for (Object object : read(data)) {
            if (object instanceof PGPSignatureList list) {
                list.forEach(signatures::add);
            }
        }
        return signatures;
    }

    private static void readInto(List<Object> objects, InputStream in) throws IOException {
        PGPObjectFactory factory = new BcPGPObjectFactory(in);
        for (Object next = factory.nextObject(); next != null; next = factory.nextObject()) {
            objects.add(next);
        }
    }
}
