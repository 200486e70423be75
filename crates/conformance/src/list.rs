//! Every case, by group. The compiler reports a function that is missing from here as unused.

use crate::Case;

/// Makes a `#[test]` of each case, which calls a function of yours with that [`Case`].
///
/// ```
/// fn on_my_backend(case: &sprigg_conformance::Case) {
///     case.run(&mut sprigg::soft::SoftBackend::new());
/// }
///
/// sprigg_conformance::tests!(on_my_backend);
/// # fn main() {}
/// ```
#[macro_export]
macro_rules! tests {
    (@with [$run:ident] $($group:ident = $($path:ident)::+: [$($case:ident)+])+) => {$(
        mod $group {$(
            #[test]
            fn $case() {
                let name = concat!(stringify!($group), "::", stringify!($case));
                $crate::CASES.iter().filter(|case| case.name() == name).for_each(super::$run);
            }
        )+}
    )+};
    ($run:ident) => {
        $crate::each_case!([$crate::tests] @with [$run]);
    };
}

macro_rules! cases {
    ($($group:ident = $($path:ident)::+: [$($case:ident)+])+) => {
        $(use crate::$($path)::+ as $group;)+

        /// Every case.
        pub const CASES: &[Case] = &[$($(
            Case { name: concat!(stringify!($group), "::", stringify!($case)), body: $group::$case },
        )+)+];
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! each_case {
    ([$($then:tt)+] $($start:tt)*) => {
        $($then)+! {
            $($start)*
            agreement = agreement: [
                random_scenes_agree_away_from_edges
                unrotated_opaque_pixel_art_agrees_exactly
                a_pixel_center_on_an_edge_goes_to_the_same_shape
                mipmaps_agree
                every_blend_mode_matches_its_factors_from_textures_and_from_targets
            ]
            batching = batching: [
                a_hundred_thousand_sprites_from_one_image_take_few_draw_calls
                sheets_share_a_call_and_order_is_kept_across_textures
                a_queued_list_keeps_what_it_was_given_while_the_catalog_moves_on
                the_frame_table_is_sent_once_and_survives_growing
                a_stale_id_or_a_missing_frame_is_an_error_and_draws_nothing
                one_long_call_draws_the_pixels_of_many_short_ones
                sorted_art_on_eight_pages_of_any_sizes_is_one_call
                what_is_culled_is_not_missed_at_the_edges
                forks_draw_what_one_painter_does
            ]
            cameras = cameras: [
                a_pixel_perfect_camera_only_ever_slides_the_picture
                screen_space_drawing_and_its_clips_follow_the_displays_scale
            ]
            drivers = drivers: [
                a_sprite_or_a_mesh_on_half_pixels_keeps_every_texel_even_on_a_wide_page
                anisotropy_never_blurs_nearest_filters
                a_sprite_and_a_tile_on_one_cell_cover_the_same_pixels_at_any_distance
                a_turned_sprite_keeps_its_shape_far_from_the_origin
            ]
            layers_clock = layers::clock: [
                the_frame_is_a_players_at_every_millisecond_and_after_ages
                pauses_and_changes_of_speed_lose_no_time
                time_stops_at_its_limit_and_never_wraps
            ]
            layers_edits = layers::edits: [
                later_sprites_cover_earlier_ones_whatever_their_page
                only_what_changed_is_sent
                a_table_can_outgrow_its_texture
                a_list_keeps_the_layer_that_it_was_given
                what_is_stale_foreign_or_missing_is_an_error
                a_layer_that_is_drawn_at_two_moments_of_each_frame_sends_only_its_edits
            ]
            layers_pictures = layers::pictures: [
                a_layer_looks_as_its_sprites_do
                a_layer_sorts_as_a_whole
            ]
            layers_replacing = layers::replacing: [
                later_lists_see_new_art_and_no_instance_is_sent_again
                a_clip_that_is_gone_holds_a_picture_and_carries_on_if_it_comes_back
                calls_join_and_part_as_sprites_change_page
            ]
            lettering = lettering: [
                text_fades_as_one_thing_however_the_alpha_is_given
                many_fading_texts_share_their_calls
                zoomed_text_is_the_same_as_larger_text
                spans_change_size_and_hold_a_sprite
                a_hook_moves_turns_and_tints_each_glyph
            ]
            live_pages = live_pages: [
                a_write_reaches_every_holder_of_the_texture
                a_guard_lives_until_no_handle_or_list_can_draw_its_sprite
            ]
            lights = lights: [
                every_pixel_is_as_lit_as_the_game_is_told_in_two_calls
                no_light_leaks_between_solid_tiles
                dithering_mixes_two_bands_and_stays_on_the_worlds_pixels
                unlit_draws_and_glow_show_in_the_dark_unless_they_are_covered
                a_flipped_or_turned_picture_is_lit_from_the_right_side
                a_lit_scope_that_fails_or_is_misplaced_leaves_nothing
            ]
            looks = looks: [
                a_flash_and_a_silhouette_move_every_color
                an_outline_reaches_beyond_the_frame_and_takes_nothing_from_its_neighbors
                a_shadow_keeps_its_direction_as_the_picture_turns
                a_palette_swaps_exact_colors_even_under_a_filter
                hue_and_saturation_follow_their_formulas
                every_kind_of_draw_can_multiply_and_screen
                a_layers_look_holds_when_it_is_sorted_or_partly_out_of_view
                an_outline_round_enlarged_or_wide_text_is_one_band
                looks_combine_in_their_stated_order
                a_dissolve_only_ever_takes_pixels_away_and_burns_those_that_go_next
                a_map_a_panel_and_a_text_each_take_a_look_as_one_thing
                smooth_and_turned_looks_agree_with_the_cpu_backends
                ten_thousand_sprites_with_looks_of_their_own_are_one_call
            ]
            maps_layers = maps::layers: [
                oversized_tiles_overlap_in_the_render_order_across_chunks
                a_tile_reaches_in_from_a_chunk_out_of_view_and_stacks_rise_in_order
                layer_modes_mix_with_all_that_is_drawn_before_them
                a_collection_has_gaps_pages_and_frames_of_other_sizes
                sprites_sort_among_tiles_and_objects
                a_map_draws_its_images_tiles_and_objects_unless_they_are_left_out
                a_layer_is_tinted_faded_and_moved_by_parallax
            ]
            maps_grids = maps::grids: [
                pieces_stack_by_rank_and_are_cut_at_the_edges
                a_picture_fills_its_box_in_each_way
                a_background_is_scaled_and_cut_and_parallax_may_scale
            ]
            maps_paths = maps::paths: [
                flips_swap_the_axes_first_and_then_mirror
                animations_turn_on_the_nanosecond_however_late_the_clock
                both_paths_agree_with_the_cpu_backend
                no_seam_shows_between_tiles_or_chunks
                no_seam_shows_between_diamonds
                a_view_in_perspective_finds_its_tiles_up_to_the_horizon
                rows_run_down_from_the_origin_whatever_the_pivot_or_the_spacing
                a_lone_tile_stands_on_its_pivot_and_a_missing_one_is_an_error
            ]
            maps_replacing = maps::replacing: [
                an_old_handle_draws_the_tileset_that_replaced_it
            ]
            maps_ties = maps::ties: [
                half_pixels_round_right_and_down
                a_turned_hexagon_shows_the_texels_that_tiled_shows
            ]
            maps_uploads = maps::uploads: [
                an_edit_uploads_only_its_chunk
                a_queued_list_keeps_the_tiles_that_it_was_given
                a_list_that_is_used_again_follows_the_view_and_every_edit
                the_index_grows_for_a_view_of_many_chunks
            ]
            order = order: [
                lower_stands_in_front_and_ties_keep_their_order
                layers_beat_y_and_draws_outside_the_scope_stay_put
                a_tiled_draw_and_an_inner_scope_each_move_as_a_whole
                sorting_many_draws_equals_writing_them_in_order
                a_failed_group_leaves_nothing_even_in_a_run_that_it_joined
                a_style_ends_with_its_painter_and_equal_styles_share_a_call
                a_styles_scale_comes_before_the_placement_and_its_model_after
                clips_scale_round_outward_nest_and_end
                a_pass_refuses_state_that_it_does_not_allow
            ]
            particles = particles: [
                a_stream_is_where_arithmetic_puts_it_and_sorts_among_sprites
                a_clip_plays_over_each_life_and_otherwise_chance_picks_a_frame
                every_setting_gives_the_picture_of_the_same_particles_drawn_one_by_one
            ]
            paths = paths: [
                rounded_rectangles_and_circles_cover_what_they_should_once
                a_concave_polygon_is_filled_whichever_way_it_winds
                joined_lines_cover_no_pixel_twice
                a_smooth_line_thinner_than_a_pixel_is_fainter_and_unbroken
            ]
            pieces = pieces: [
                a_crop_stays_where_it_is_in_the_whole_frame
                a_nine_slice_keeps_its_corners_and_shrinks_them_only_when_it_must
                a_slices_key_makes_a_panel_of_just_that_slice
                tiling_starts_at_the_top_left_and_cuts_the_far_edges
                pieces_of_a_trimmed_and_turned_frame_match_those_of_the_whole_one
                pieces_share_a_call_with_whole_frames
                impossible_pieces_are_errors_and_draw_nothing
                any_affine_transform_draws
            ]
            virtual_screen = virtual_screen: [
                whole_scaling_leaves_bars_and_widening_shows_more
                the_camera_glides_between_the_screens_pixels
                fitted_pixels_stay_even_and_sharp_wherever_the_camera_is
                the_interface_is_at_the_windows_resolution_and_the_pointer_maps_back
                fades_and_wipes_cover_their_share
                blur_and_bloom_are_gaussian
                a_table_grades_every_color_and_effects_run_in_order
            ]
            shapes = shapes: [
                rectangles_and_lines_cover_exactly_their_pixels_in_one_call
                a_translucent_shape_covers_no_pixel_twice_under_either_alpha
                circles_are_round_to_a_fifth_of_a_pixel_at_any_zoom
                a_mesh_has_v_1_at_the_top_and_wraps_as_its_style_says
                vertex_colors_blend_across_a_mesh
                malformed_meshes_are_errors_and_numbers_that_are_not_finite_draw_nothing
            ]
            silhouettes = silhouettes: [
                only_the_mesh_is_drawn_however_the_frame_is_stored_or_placed
                meshes_and_quads_share_a_call_sorted_or_not
                a_batch_has_as_many_triangles_as_the_largest_mesh_that_it_draws
                pieces_and_styles_that_could_show_the_rest_stay_rectangles
                the_table_is_right_after_a_meshed_sprite_gives_its_room_back
                traced_meshes_change_no_pixel_of_unturned_crisp_sprites
                turned_and_smoothed_meshes_have_no_cracks_and_blend_nothing_twice
            ]
            sprites = sprites: [
                position_flips_turns_and_scale_are_about_the_pivot
                an_odd_sized_sprite_about_its_center_keeps_every_texel
                a_trimmed_and_turned_picture_on_a_second_page_sits_where_the_whole_one_would
                a_sheet_bound_into_part_of_a_texture_draws_and_crops_from_there
                later_draws_blend_over_earlier_ones
                a_smoothed_frame_takes_nothing_from_its_neighbor
                the_picture_agrees_with_the_camera
            ]
            text = text: [
                text_is_anchored_turned_tinted_and_revealed
                glyph_offsets_are_scaled_through_the_callers_model
                spans_and_shadows_keep_their_colours_inside_a_clip
                upright_text_lands_on_whole_pixels_of_the_output
                smooth_and_unsmoothed_text_on_one_page_keep_their_filters
                a_text_is_sorted_as_one_thing_at_its_position
                outline_fonts_are_drawn_as_the_text_crate_composes_them
                turned_text_agrees_with_the_cpu_backends
            ]
            text_pages = text_pages: [
                ten_thousand_glyphs_on_a_page_are_one_call
                a_list_keeps_its_text_after_everything_else_is_dropped
                queued_lists_keep_glyphs_that_are_evicted_later
                only_new_glyphs_are_sent_again
            ]
            textures = textures: [
                a_small_target_scales_up_by_a_whole_number_and_is_centered
                drawing_through_a_target_equals_drawing_directly
                light_in_a_clear_target_hides_nothing
                a_target_keeps_its_picture_between_frames_and_may_not_read_itself
                an_update_is_in_place_unless_something_holds_the_old_pixels
                an_empty_or_oversized_texture_is_refused
            ]
            wild = wild: [
                a_placement_that_is_not_finite_draws_nothing
                an_effect_draws_nothing_at_a_placement_that_is_not_finite
                a_shape_or_size_that_is_not_finite_draws_nothing
                a_stroke_of_no_known_width_draws_nothing_and_an_endless_one_fills
                a_mesh_keeps_the_triangles_whose_corners_are_finite
                a_map_that_lies_nowhere_draws_nothing
                a_camera_style_or_clip_that_is_not_finite_draws_nothing
                a_sorting_height_that_is_not_finite_loses_no_draw
                an_output_with_no_pixels_is_refused
            ]
        }
    };
}

each_case!([cases]);
