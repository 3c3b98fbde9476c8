import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.List;
import java.util.function.UnaryOperator;
import org.opensearch.common.settings.Settings;
import org.opensearch.common.util.concurrent.ThreadContext;
import org.opensearch.core.common.io.stream.NamedWriteableRegistry;
import org.opensearch.core.rest.RestStatus;
import org.opensearch.http.HttpChannel;
import org.opensearch.plugins.ActionPlugin;
import org.opensearch.plugins.NetworkPlugin;
import org.opensearch.plugins.Plugin;
import org.opensearch.rest.BytesRestResponse;
import org.opensearch.rest.RestChannel;
import org.opensearch.rest.RestHandler;
import org.opensearch.rest.RestRequest;
import org.opensearch.secure_sm.AccessController;
import org.opensearch.transport.TransportInterceptor;
import org.opensearch.transport.TransportRequest;
import org.opensearch.transport.TransportRequestHandler;
import org.opensearch.transport.client.node.NodeClient;

/** Closes the local engine to the machine's other users. conda-forge's build has no security plugin. */
public class OwnerOnly extends Plugin implements ActionPlugin, NetworkPlugin {
    private final String owner;
    private final byte[] authorization;

    public OwnerOnly(Settings settings, Path config) throws IOException {
        List<String> lines = Files.readAllLines(config.resolve("owner"));
        owner = lines.get(0);
        authorization = lines.get(1).getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public UnaryOperator<RestHandler> getRestHandlerWrapper(ThreadContext context) {
        return handler -> new RestHandler.Wrapper(handler) {
            @Override
            public void handleRequest(RestRequest request, RestChannel channel, NodeClient client) throws Exception {
                if (hasPassword(request) || isFromOwner(request.getHttpChannel())) {
                    super.handleRequest(request, channel, client);
                    return;
                }
                var refusal = new BytesRestResponse(RestStatus.UNAUTHORIZED, "This engine serves only its owner.\n");
                refusal.addHeader("WWW-Authenticate", "Basic realm=\"esperson\"");
                channel.sendResponse(refusal);
            }
        };
    }

    /** The node also listens for other nodes, and would obey them. It has none, so only its own calls pass. */
    @Override
    public List<TransportInterceptor> getTransportInterceptors(NamedWriteableRegistry names, ThreadContext context) {
        return List.of(new TransportInterceptor() {
            @Override
            public <T extends TransportRequest> TransportRequestHandler<T> interceptHandler(
                    String action, String executor, boolean force, TransportRequestHandler<T> handler) {
                return (request, channel, task) -> {
                    if (!"direct".equals(channel.getChannelType())) {
                        throw new SecurityException("This engine takes no requests from other nodes.");
                    }
                    handler.messageReceived(request, channel, task);
                };
            }
        });
    }

    private boolean hasPassword(RestRequest request) {
        List<String> given = request.getHeaders().getOrDefault("Authorization", List.of());
        return given.size() == 1 && MessageDigest.isEqual(given.get(0).getBytes(StandardCharsets.UTF_8), authorization);
    }

    /** Linux lists who owns each connection, so that the owner's curl needs no password. */
    private boolean isFromOwner(HttpChannel channel) {
        String client = asListed(channel.getRemoteAddress()), server = asListed(channel.getLocalAddress());
        try {
            for (String line : AccessController.doPrivilegedChecked(() -> Files.readAllLines(Path.of("/proc/net/tcp")))) {
                String[] columns = line.trim().split("\\s+");
                // Only an established one ("01") counts: a closed connection is listed as root's.
                if (columns[1].equals(client) && columns[2].equals(server) && columns[3].equals("01")) {
                    return columns[7].equals(owner);
                }
            }
        } catch (Exception unlisted) {
            return false;
        }
        return false;
    }

    private static String asListed(InetSocketAddress address) {
        int host = ByteBuffer.wrap(address.getAddress().getAddress()).order(ByteOrder.nativeOrder()).getInt();
        return String.format("%08X:%04X", host, address.getPort());
    }
}
