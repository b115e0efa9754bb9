package dev.nativeports.source.conda;

import dev.nativeports.net.Download;
import dev.nativeports.platform.Triplet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One kind of conda client, with one channel. It works in an empty folder, {@code scratch}, and makes no environment. */
interface ClientProgram {
    Path path();

    /**
     * Every package that the client would install, in no order.
     *
     * @throws dev.nativeports.api.PortException of the kind {@code NOT_FOUND} when nothing fits
     */
    List<SolvedPackage> solve(CondaQuery query, SolveSettings settings, Path scratch) throws IOException;

    /** Downloads packages, each given with its {@code name=version=build}, and returns their files in the same order. */
    List<Path> download(Map<Download, String> specs, Triplet target, Path scratch) throws IOException;
}
