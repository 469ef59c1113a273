// The servers, as a client that is not ours meets them.
#include <openssl/crypto.h>

#include <cstdlib>

#include "proto/rpc/servers.h"
#include "proto/rpc/transport.h"
#include "proto/services.grpc.pb.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

class RpcTest : public testing::Test {
 protected:
  absl::Status Upload(const proto::UploadRequest& request,
                      const std::string& version) {
    grpc::ClientContext context;
    context.AddMetadata("wildzero-protocol", version);
    const auto stream =
        proto::Trainer::Stub(Connect(server_->address(), {}).value())
            .Upload(&context);
    stream->Write(request);
    stream->WritesDone();
    for (proto::UploadReply reply; stream->Read(&reply);) ++replies_;
    return FromGrpc(stream->Finish());
  }

  const std::unique_ptr<Server> server_ =
      ServeTrainer("127.0.0.1:0", {}, [](const proto::UploadRequest&) {
        return proto::UploadReply();
      }).value();
  int replies_ = 0;
};

TEST_F(RpcTest, AnotherProtocolVersionIsToldWhatToDo) {
  EXPECT_OK(Upload({}, "2"));
  EXPECT_THAT(ErrorOf(Upload({}, "7")),
              HasSubstr("the client speaks protocol '7' and the server 2"));
  EXPECT_EQ(replies_, 1);
}

TEST_F(RpcTest, AnOversizedUploadIsRefused) {
  proto::UploadRequest request;
  request.set_worker(std::string(65 << 20, 'w'));
  EXPECT_TRUE(absl::IsResourceExhausted(Upload(request, "2")));
  EXPECT_EQ(replies_, 0);
}

// Exit handlers run last first, so this one follows any that TLS registers.
// OpenSSL refuses to start once it has cleaned up.
void ExitAfterUsingTls() {
  std::atexit([] { std::_Exit(OPENSSL_init_crypto(0, nullptr) == 1 ? 0 : 1); });
  SameSecret("a", "b");
  std::exit(2);
}

TEST(RpcDeathTest, OpenSslOutlastsTheThreadsThatUseIt) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(ExitAfterUsingTls(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace wildzero
