package dev.nativeports.source.conda;

import dev.nativeports.api.Hint;
import dev.nativeports.api.Message;
import dev.nativeports.platform.Triplet;
import dev.nativeports.process.Machine;
import dev.nativeports.source.ClientSurvey;
import dev.nativeports.source.InstallObstacle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the user's conda client, and says how to get one where there is none. It runs nothing. */
final class ClientSearch {
    /** Names the client in place of the search, or is {@code none}. */
    static final String CHOICE = "NATIVEPORTS_CONDA_CLIENT";

    private static final String NONE = "none";
    private static final String PIXI = "pixi";
    private static final List<String> CONDAS = List.of("micromamba", "mamba", "conda");
    private static final List<String> NAMES =
            Stream.concat(CONDAS.stream(), Stream.of(PIXI)).toList();

    private final Machine machine;
    private final Triplet host;
    private final ClientPlaces places;

    ClientSearch(Machine machine, Triplet host) {
        this.machine = machine;
        this.host = host;
        this.places = new ClientPlaces(machine, host);
    }

    /** What the environment leads to comes before a usual place, and pixi last of each, since it keeps no package files. */
    Optional<Path> find() {
        Optional<String> choice = machine.env(CHOICE);
        if (choice.isPresent()) {
            return choice.filter(text -> !text.equals(NONE))
                    .flatMap(text -> NAMES.contains(text)
                            ? find(text)
                            : machine.envPath(CHOICE).filter(this::isProgram));
        }
        return first(CONDAS.stream().flatMap(name -> machine.which(name).stream()))
                .or(() -> first(inVariables().filter(program -> !isPixi(program))))
                .or(() -> machine.which(PIXI))
                .or(() -> first(inVariables()))
                .or(() -> first(NAMES.stream().flatMap(places::of)));
    }

    /** Each kind of client, wherever it is. */
    List<ClientSurvey.Client> all() {
        return NAMES.stream()
                .map(name -> new ClientSurvey.Client(name, find(name).orElse(null)))
                .toList();
    }

    /** Whether the user has named a client that is not there, for which no other may stand in. */
    boolean isMisdirected() {
        return machine.env(CHOICE).filter(text -> !text.equals(NONE)).isPresent() && find().isEmpty();
    }

    /** Why {@link #find} gives nothing. With {@code orChannel}, a channel of the user's own would do too. */
    InstallObstacle.NoClient absence(boolean orChannel) {
        Optional<String> choice = machine.env(CHOICE);
        List<Message> hints = new ArrayList<>(List.of(Message.of(
                choice.isPresent()
                        ? "unset " + CHOICE + ", or set it to a client's path or to one of " + String.join(", ", NAMES)
                        : installation())));
        if (orChannel) {
            hints.add(Message.of(
                    "or name your own copy of " + CondaClient.CHANNEL + ", which needs no client: ",
                    Hint.option("condaChannel", "URL")));
        }
        String why = choice.map(
                        text -> CHOICE + " is " + text + (text.equals(NONE) ? "" : ", which leads to no program"))
                .orElse("none of " + String.join(", ", CONDAS) + " and " + PIXI
                        + " is on the PATH or in its usual place");
        return new InstallObstacle.NoClient(CondaSource.KIND, why, hints, null);
    }

    static boolean isPixi(Path program) {
        return nameOf(program).startsWith(PIXI);
    }

    /** The commands of micromamba's own manual. Each puts it into one of the {@link ClientPlaces}. */
    private String installation() {
        String script = "bash <(curl -L https://micro.mamba.pm/install.sh)";
        if (host.isWindows()) {
            return "install micromamba, which needs no administrator. In PowerShell: Invoke-Expression"
                    + " ((Invoke-WebRequest -Uri https://micro.mamba.pm/install.ps1 -UseBasicParsing).Content)";
        }
        return "install micromamba, which needs no root: "
                + (host.isMac() ? "brew install micromamba, or " + script : script);
    }

    private Optional<Path> find(String name) {
        return machine.which(name)
                .or(() -> first(inVariables().filter(program -> nameOf(program).equals(name))))
                .or(() -> first(places.of(name)));
    }

    /** An activated shell has a function in place of the program, and the program's path in a variable. */
    private Stream<Path> inVariables() {
        return Stream.of("MAMBA_EXE", "CONDA_EXE", "PIXI_EXE").flatMap(name -> machine.envPath(name).stream());
    }

    private Optional<Path> first(Stream<Path> files) {
        return files.filter(this::isProgram).findFirst();
    }

    private boolean isProgram(Path file) {
        return machine.isFile(file) && Files.isExecutable(file);
    }

    private static String nameOf(Path program) {
        return String.valueOf(program.getFileName()).toLowerCase(Locale.ROOT).replaceFirst("[.](exe|bat)$", "");
    }
}
