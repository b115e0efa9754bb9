package dev.nativeports.it.harness;

import java.io.IOException;
import java.nio.file.Path;

/** A self-signed certificate for 127.0.0.1. */
public final class LoopbackCertificate {
    private LoopbackCertificate() {}

    /** Writes {@code certificate.pem} and {@code key.pem}. */
    public static void make(Path folder) throws IOException, InterruptedException {
        Run.of(
                        folder,
                        "openssl",
                        "req",
                        "-x509",
                        "-newkey",
                        "ec",
                        "-pkeyopt",
                        "ec_paramgen_curve:prime256v1",
                        "-nodes",
                        "-days",
                        "2",
                        "-subj",
                        "/CN=127.0.0.1",
                        "-addext",
                        "subjectAltName=IP:127.0.0.1",
                        "-keyout",
                        "key.pem",
                        "-out",
                        "certificate.pem")
                .succeeds();
    }
}
