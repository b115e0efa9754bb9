package dev.nativeports.packaging.rpm;

import dev.nativeports.store.Hashes;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.eclipse.packager.rpm.RpmTag;
import org.eclipse.packager.rpm.build.DigestAlgorithm;
import org.eclipse.packager.rpm.build.PayloadProcessor;
import org.eclipse.packager.rpm.header.Header;

/** Records the hash of a package's payload. The RPM library's own class for this would need 8 MB of Bouncy Castle. */
final class RpmPayloadDigest implements PayloadProcessor {
    private final MessageDigest digest = Hashes.digest("SHA-256");

    @Override
    public void feedRawPayloadData(ByteBuffer data) {}

    @Override
    public void feedCompressedPayloadData(ByteBuffer data) {
        digest.update(data);
    }

    @Override
    public void finish(Header<RpmTag> header) {
        header.putStringArray(RpmTag.PAYLOAD_DIGEST, HexFormat.of().formatHex(digest.digest()));
        header.putInt(RpmTag.PAYLOAD_DIGEST_ALGO, DigestAlgorithm.SHA256.getTag());
    }
}
