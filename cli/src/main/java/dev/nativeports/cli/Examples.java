package dev.nativeports.cli;

import java.util.List;

/** The examples in each command's help. */
final class Examples {
    private Examples() {}

    static List<String> of(String command) {
        List<String> lines = switch (command) {
            case "nativeports" ->
                List.of(
                        "run --port libuv Main.java",
                        "jar --port zstd --targets x64-linux,x64-windows --output zstd.jar",
                        "search compression",
                        "plan --help");
            case "run" ->
                List.of(
                        "run --port libuv Main.java",
                        "run --port sqlite3 --port 'zstd>=1.5' -J-Xmx2g Main.java input.db");
            case "jar" ->
                List.of(
                        "jar --port zstd --targets x64-linux,x64-windows --output zstd.jar",
                        "jar --port 'conda:libdeflate;portfile=rules.json' --portable --output deflate.jar");
            case "new" -> List.of("new --from apt:libqrencode-dev", "new --port mylib --git ../mylib");
            case "pin" -> List.of("pin --port mylib");
            case "lint" -> List.of("lint");
            case "test-port" -> List.of("test-port --port mylib --sources system,conda");
            case "add-version" -> List.of("add-version --port mylib", "add-version --check");
            case "publish" -> List.of("publish --coordinates com.acme:ports:7 --repository team::file:///srv/maven");
            case "lock" -> List.of("lock --port libuv --port zstd --pin-libraries");
            case "mirror" -> List.of("mirror --port libuv --mirror gap::file:///media/disk/maven");
            case "resolve" -> List.of("resolve --port 'hiredis[ssl]' --json");
            case "plan" -> List.of("plan --port 'libuv>=1.40'");
            case "install" -> List.of("install --port zstd");
            case "bind" -> List.of("bind --port zstd --build-directory out");
            case "tree" -> List.of("tree --port nccl");
            case "usage" -> List.of("usage --port sqlite3");
            case "doctor" -> List.of("doctor --port libuv");
            case "search" -> List.of("search redis");
            case "outdated" -> List.of("outdated --port libuv");
            case "export" -> List.of("export --port zstd --export-to prefix");
            case "deb" -> List.of("deb --port hiredis --sources build --maintainer 'Team <team@example.org>'");
            case "rpm" -> List.of("rpm --port hiredis --sources build --maintainer 'Team <team@example.org>'");
            case "sbom" -> List.of("sbom --port libcurl");
            case "inspect" -> List.of("inspect app.jar");
            case "cache" -> List.of("cache --max-size 5G");
            case "completion" -> List.of("completion > ~/.local/share/bash-completion/completions/nativeports");
            default -> throw new IllegalArgumentException(command + " has no example");
        };
        return lines.stream().map(line -> Commands.PROGRAM + " " + line).toList();
    }
}
