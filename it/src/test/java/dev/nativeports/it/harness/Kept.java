package dev.nativeports.it.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Folders that are slow to make, and so are made once in {@link Checkout#KEPT}. */
public final class Kept {
    private Kept() {}

    /** Makes a folder that is then moved. It may leave other files beside it. */
    interface Maker {
        void make(Path folder) throws IOException, InterruptedException;
    }

    static Path folder(String name, Maker maker) throws IOException, InterruptedException {
        Path root = Checkout.KEPT.resolve(name);
        if (!Files.isDirectory(root)) {
            Path work = Files.createTempDirectory(Files.createDirectories(Checkout.KEPT), "stage");
            maker.make(work.resolve("root"));
            // Another test's JVM may have made the same meanwhile.
            if (!work.resolve("root").toFile().renameTo(root.toFile()) && !Files.isDirectory(root)) {
                throw new IOException("could not move " + work.resolve("root") + " to " + root);
            }
            Run.of(Checkout.KEPT, "rm", "-rf", work.toString()).succeeds();
        }
        return root;
    }

    /** A prefix with packages of conda-forge that work in any folder. The arguments are those of {@code it/conda-prefix}. */
    public static Path conda(String name, String... arguments) throws IOException, InterruptedException {
        return folder(name, root -> {
            List<String> command = new ArrayList<>(
                    List.of(Checkout.ROOT.resolve("it/conda-prefix").toString(), root.toString()));
            command.addAll(List.of(arguments));
            new Run(Checkout.KEPT, Map.of(), command).succeeds();
        });
    }
}
