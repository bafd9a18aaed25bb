// Wins a game through what openapi-generator makes for Java, with no cast.

import java.util.List;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.AuthApi;
import org.openapitools.client.api.ContestsApi;
import org.openapitools.client.api.GamesApi;
import org.openapitools.client.api.StatisticsApi;
import org.openapitools.client.model.*;

public class Win {
  public static void main(String[] arguments) throws Exception {
    ApiClient client = new ApiClient();
    client.updateBaseUri(arguments[0]);
    String token = new AuthApi(client).createGuest().getToken();
    client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + token));
    GamesApi games = new GamesApi(client);

    // The null stands for `Kosynka-Player`, which only an application sends.
    Game game = games.deal(null, new DealRequest().draw(3).kind(DealKind.WINNABLE));
    try {
      games.move(game.getId(), null, new MoveRequest().from("waste"));
    } catch (ApiException refusal) {
      Problem problem = client.getObjectMapper().readValue(refusal.getResponseBody(), Problem.class);
      System.out.println(problem.getCode());
    }

    List<Gesture> solution =
        games.analyse(game.getId(), null, new AnalysisRequest()).getSolution().stream()
            .map(m -> new Gesture().from(m.getFrom().getValue()).card(m.getCard()).to(m.getTo().getValue()))
            .toList();
    Game won = games.moves(game.getId(), new MovesRequest().moves(solution), null);
    System.out.println(won.getStatus() + " " + won.getDraw());
    System.out.println(new StatisticsApi(client).getMyStats(null).getTotal().getWon());
    System.out.println(new ContestsApi(client).createContest(null, new ContestRequest()).getStatus());
  }
}
