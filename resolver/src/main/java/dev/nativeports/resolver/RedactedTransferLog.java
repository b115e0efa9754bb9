package dev.nativeports.resolver;

import dev.nativeports.api.Log;
import dev.nativeports.api.Network;
import org.eclipse.aether.transfer.AbstractTransferListener;
import org.eclipse.aether.transfer.TransferEvent;

/** Logs the transfers of a repository whose address holds a secret, in place of Maven's own listener. */
final class RedactedTransferLog extends AbstractTransferListener {
    private final Log log;

    RedactedTransferLog(Log log) {
        this.log = log;
    }

    @Override
    public void transferSucceeded(TransferEvent event) {
        boolean upload = event.getRequestType() == TransferEvent.RequestType.PUT;
        log.info((upload ? "uploaded " : "downloaded ") + describe(event));
    }

    @Override
    public void transferCorrupted(TransferEvent event) {
        log.warn("the checksum of " + describe(event) + " is missing or wrong");
    }

    private static String describe(TransferEvent event) {
        return event.getResource().getResourceName() + " ("
                + new Network.Repository("", event.getResource().getRepositoryUrl()).redactedUrl() + ")";
    }
}
