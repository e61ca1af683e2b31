package dev.spate.gateway;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.requests.RequestUtils;
import org.apache.kafka.common.utils.Utils;

/** Sends what Kafka's own clients would not, such as a request for a topic that is not listed. */
final class RawClient implements AutoCloseable {
  private final Socket socket = new Socket();

  RawClient(Gateway gateway) throws IOException {
    socket.setReceiveBufferSize(16 << 10);
    socket.setSoTimeout((int) Scene.PATIENCE.toMillis());
    String address = gateway.address();
    socket.connect(new InetSocketAddress(Utils.getHost(address), Utils.getPort(address)));
  }

  void write(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
  }

  RequestHeader send(ApiMessage request, int version) throws IOException {
    var header = new RequestHeader(ApiKeys.forId(request.apiKey()), (short) version, "raw", 1);
    ByteBuffer body =
        RequestUtils.serialize(header.data(), header.headerVersion(), request, (short) version);
    write(ByteBuffer.allocate(4 + body.remaining()).putInt(body.remaining()).put(body).array());
    return header;
  }

  AbstractResponse receive(RequestHeader header) throws IOException {
    DataInputStream in = new DataInputStream(socket.getInputStream());
    return AbstractResponse.parseResponse(ByteBuffer.wrap(in.readNBytes(in.readInt())), header);
  }

  AbstractResponse ask(ApiMessage request, int version) throws IOException {
    return receive(send(request, version));
  }

  boolean isDropped() throws IOException {
    try {
      return socket.getInputStream().read() < 0;
    } catch (SocketException reset) {
      return true;
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
