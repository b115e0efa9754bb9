package dev.nativeports.source.conda;

import dev.nativeports.api.ErrorKind;
import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.api.PortException;
import dev.nativeports.net.Download;
import dev.nativeports.net.Transport;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Commands;
import dev.nativeports.source.ClientSurvey;
import dev.nativeports.source.InstallObstacle;
import dev.nativeports.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The way to conda-forge: the user's own channel, or the user's own client, so that its mirrors and credentials apply. */
public final class CondaClient {
    static final String CHANNEL = "conda-forge";

    private final Commands commands;
    private final Transport transport;
    private final Triplet host;
    private final @Nullable CondaChannel channel;
    private final ClientSearch search;
    private final IndexCache indexes;

    /**
     * @param channel when present, it serves the packages, and a client is needed only for solving
     */
    public CondaClient(
            Commands commands, Store store, Transport transport, Triplet host, @Nullable CondaChannel channel) {
        this.commands = commands;
        this.transport = transport;
        this.host = host;
        this.channel = channel;
        this.search = new ClientSearch(commands.machine(), host);
        this.indexes = new IndexCache(store, commands.machine(), commands.log());
    }

    Triplet host() {
        return host;
    }

    /** Whether packages can be downloaded, from a channel of the user's own or by a client. */
    public boolean canDownload() {
        return hasChannel() || search.find().isPresent();
    }

    boolean hasChannel() {
        return channel != null;
    }

    /** Whether a client from the user's channel may stand in for one that was not found. */
    boolean maySubstitute() {
        return hasChannel() && !search.isMisdirected();
    }

    boolean worksOffline() {
        return channel != null && channel.isLocal();
    }

    Commands commands() {
        return commands;
    }

    String channelName() {
        return CondaChannel.nameOf(channel);
    }

    /** The user's client. */
    Optional<ClientProgram> program() {
        return search.find().map(program -> at(program, channel));
    }

    /** Why there is no {@link #program}. */
    InstallObstacle.NoClient absence() {
        return search.absence(!hasChannel());
    }

    /** A client that is not the user's. */
    ClientProgram at(Path program) {
        return at(program, channel);
    }

    /** The same, with a copy of the indexes of the user's channel, for when it cannot reach that itself. */
    ClientProgram onCopiedIndex(Path program, Triplet target) throws IOException {
        Path copy = indexes.copy(Optional.ofNullable(channel).orElseThrow(), subdir(target));
        return at(program, new CondaChannel(copy.toUri(), transport, commands.log()));
    }

    private ClientProgram at(Path program, @Nullable CondaChannel from) {
        ClientAccess access = new ClientAccess(program, from, commands, transport, indexes);
        return ClientSearch.isPixi(program) ? new PixiProgram(access) : new CondaProgram(access);
    }

    ClientSurvey survey() {
        Optional<Path> found = search.find();
        if (found.isPresent()) {
            return new ClientSurvey(search.all(), Message.of(found.get()), List.of());
        } else if (maySubstitute()) {
            return new ClientSurvey(
                    search.all(),
                    Message.of(
                            "no client is needed: ", Hint.parameter("condaChannel"), " supplies a pinned micromamba"),
                    List.of());
        }
        InstallObstacle.NoClient absence = absence();
        return new ClientSurvey(search.all(), Message.of(absence.headline(), ": ", absence.text()), absence.hints());
    }

    /** Downloads packages, each given with its {@code name=version=build}, and returns their files in the same order. */
    List<Path> download(Map<Download, String> specs, Triplet target, Path scratch) throws IOException {
        if (channel == null) {
            return program().orElseThrow(() -> absence().failure()).download(specs, target, scratch);
        }
        List<Path> files = new ArrayList<>();
        for (Download pinned : specs.keySet()) {
            try {
                files.add(CondaChannel.download(List.of(channel), pinned, subdir(target), scratch));
            } catch (PortException e) {
                throw e.kind() == ErrorKind.DOWNLOAD_FAILED || e.kind() == ErrorKind.HASH_MISMATCH
                        ? e.hint(
                                Hint.parameter("condaChannel"),
                                " must be the address of the folder that holds " + subdir(target) + " and noarch, with "
                                        + pinned.name() + " in one of them")
                        : e;
            }
        }
        return files;
    }

    static String subdir(Triplet triplet) {
        return (triplet.isWindows() ? "win" : triplet.system()) + "-"
                + switch (triplet.architecture()) {
                    case "x64" -> "64";
                    case "x86" -> "32";
                    case "arm64" -> triplet.isLinux() ? "aarch64" : "arm64";
                    default -> triplet.architecture();
                };
    }
}
