select model, tour, matches, log_loss, brier, accuracy from analytics.live_scores order by tour, log_loss
