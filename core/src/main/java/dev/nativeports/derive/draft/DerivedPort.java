package dev.nativeports.derive.draft;

import dev.nativeports.api.FilePosition;
import dev.nativeports.api.Message;
import dev.nativeports.lock.OnDemandPorts;
import java.util.List;
import java.util.Map;

/**
 * The files of a derived port, before they are written.
 *
 * @param files by name, {@code vcpkg.json}, {@code usage} and {@code portfile.json}, in the order to write them
 * @param summary lines that say what was found
 * @param warnings what the requester should know before relying on it
 * @param failedIncludes where its headers include a file that its install lacks
 */
public record DerivedPort(
        Map<String, String> files,
        List<Message> summary,
        List<Message> warnings,
        List<FilePosition> failedIncludes,
        OnDemandPorts.HeaderUse headers) {}
